# What `rapl evaluate` runs on each support set of a few-shot benchmark, when the model is KD-DocRE.
task: supervised
data: {documents_per_batch: 1, frozen_layers: 100}
steps: 15
warmup: 0.0
learning_rate: 1e-4
head_learning_rate: 3e-3
