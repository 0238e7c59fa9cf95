# The settings of Peng et al. It needs a GPU, and we have not run it.
task: fewrel
architecture: sentence-prototypes
encoder: google-bert/bert-base-uncased
data: {train: "fewrel:train", dev: "fewrel:dev_wiki", ways: 5, shots: 1, episodes_per_batch: 4, test_episodes: 4000}
steps: 10000
warmup: 0.03
learning_rate: 2e-5
weight_decay: 0.01
validate_every: 1000
save_every: 1000
