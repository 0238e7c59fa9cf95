"""Training data: sources, augmentation and samplers."""
