# A sentence classifier on a CPU, for your own documents: rapl train classifier data.train=train.jsonl
task: classify
architecture: sentence-classifier
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
model: {directions: true}
data: {sentences_per_batch: 16, frozen_layers: 2}
epochs: 4
warmup: 0.1
mixed_precision: auto
learning_rate: 2e-4
head_learning_rate: 2e-3
weight_decay: 0.01
validate_every: 1000
save_every: 500
