"""The HTTP API and the annotation page."""
