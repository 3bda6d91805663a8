"""The `footfall` command, which only parses and prints."""
