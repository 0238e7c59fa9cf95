# FewRel on a CPU. Its validation relations are the test, since the test relations are hidden.
# The encoder and the ways were chosen on 16 of the training relations. It does better after cp-fewrel.
task: fewrel
architecture: sentence-prototypes
encoder: sentence-transformers/all-MiniLM-L12-v2
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
model: {dropout: 0.1}
data: {train: "fewrel:train_subset", test: "fewrel:dev_wiki", test_per_relation: 100, episodes_per_batch: 1,
       train_ways: 20, frozen_layers: 6}
steps: 400
warmup: 0.1
mixed_precision: auto
learning_rate: 3e-4
weight_decay: 0.01
