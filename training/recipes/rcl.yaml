# RCL on a CPU, for your own documents: rapl train rcl data.train=train.jsonl
task: rcl
architecture: rcl
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_settings: {attention_probs_dropout_prob: 0.0}  # it is slow on a CPU; the other dropout makes the two views
data: {sentences_per_batch: 32, frozen_layers: 2}
steps: 100
warmup: 0.1
mixed_precision: auto
learning_rate: 2e-4
head_learning_rate: 1e-3
weight_decay: 0.1
save_every: 500
