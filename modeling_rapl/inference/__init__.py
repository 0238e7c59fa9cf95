"""`Extractor`, discovery and the audit."""
