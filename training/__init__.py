"""The training loop, the training methods, their data and their recipes."""
