"""Model-written data: training documents with hard negatives, held-out contrast suites and business news."""

from .business_news import load_business_news
from .contrast import ContrastPair, generate_contrast_pairs, generate_contrast_support, load_contrast_labels
from .labels import LabelEntry, load_training_labels
from .training import generate_training_documents

__all__ = [
    "ContrastPair",
    "LabelEntry",
    "generate_contrast_pairs",
    "generate_contrast_support",
    "generate_training_documents",
    "load_business_news",
    "load_contrast_labels",
    "load_training_labels",
]
