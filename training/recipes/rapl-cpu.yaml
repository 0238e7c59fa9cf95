# RAPL in about 40 minutes on one CPU core.
task: episodes
architecture: rapl
encoder: sentence-transformers/all-MiniLM-L6-v2
# Dropout is slow on a CPU, and a run this short does not need it.
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
# After so few episodes, hardly any pair reaches the paper's 0.5.
model: {threshold: 0.1}
# Two documents that share a relation are each other's support, for all their relations: more positives per encoding.
data:
  {train: "fredo:train", dev: fredo-dev-1doc, dev_episodes: 100, support: 1, queries: 1, schema: true, mirrored: true,
   episodes_per_batch: 2}
steps: 1300
warmup: 0.06
mixed_precision: auto
learning_rate: 1e-4
head_learning_rate: 3e-4
validate_every: 300
save_every: 150
