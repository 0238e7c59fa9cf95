# The budget of each row of the ablation. So few steps need an encoder that has already learned relations.
extends: rapl-cpu
data: {dev_episodes: 600, choose_threshold: true, frozen_layers: 4}
steps: 160
head_learning_rate: 1e-3
save_every: 300
