"""The parts of a chat: one turn, and the page that only this machine can reach."""
