"""The server side of `rapl annotate`."""
