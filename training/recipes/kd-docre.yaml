# KD-DocRE on a CPU, for your own documents: rapl train kd-docre data.train=train.jsonl data.dev=dev.jsonl
task: supervised
architecture: kd-docre
encoder: sentence-transformers/all-MiniLM-L6-v2
# Dropout is slow on a CPU, and a run this short does not need it.
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
model: {hints: true}
data: {documents_per_batch: 4, frozen_layers: 1, choose_threshold: true}
epochs: 10
warmup: 0.06
mixed_precision: auto
learning_rate: 2.5e-4
head_learning_rate: 1e-3
weight_decay: 0.01
validate_every: 300
save_every: 150
