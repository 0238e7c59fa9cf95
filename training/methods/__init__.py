"""One module per training method: its `data` section, its batches and its evaluation."""
