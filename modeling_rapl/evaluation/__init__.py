"""Evaluation on episodes and annotated documents, and baselines."""
