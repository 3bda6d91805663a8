"""How a customer talks: typed acts, the rules that choose them, and the edits that personas make."""
