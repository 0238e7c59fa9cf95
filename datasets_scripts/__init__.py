"""Dataset builders, label catalogs, benchmarks and episode sampling."""
