"""The ledger of targets that a project has played, and what it implies for a set of sessions."""
