"""`footfall chat --web`: a chat on a page that only this machine can reach."""
