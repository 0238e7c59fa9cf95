# The settings of Peng et al., on TACRED. It needs a GPU, and we have not run it. For 1 %: data.share=0.01 epochs=20
task: classify
architecture: sentence-classifier
encoder: google-bert/bert-base-uncased
model: {max_length: 100}
data: {train: "tacred:train", dev: "tacred:dev", test: "tacred:test", metric: micro_f1, sentences_per_batch: 64}
epochs: 6
warmup: 0.08
learning_rate: 3e-5
head_learning_rate: 3e-5
weight_decay: 1e-5
validate_every: 1065
save_every: 1065
seed: 42
