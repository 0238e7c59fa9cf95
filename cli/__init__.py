"""The `rapl` command, its output formats and its report."""
