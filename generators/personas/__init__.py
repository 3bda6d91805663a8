"""One module per persona. Each lists its edits in `EDITS`, or builds them from a file in `edits_from`."""
