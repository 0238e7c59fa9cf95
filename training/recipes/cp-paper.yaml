# CP as published, for 4 GPUs and a distantly labelled Wikipedia in data.train. We have not run it.
task: pretrain
architecture: relation-pretraining
encoder: google-bert/bert-base-uncased
model: {objective: cp, max_length: 64}
data: {couples_per_batch: 32, blank_rate: 0.7}
steps: 3500
accumulation: 16
warmup: 0.143
learning_rate: 3e-5
head_learning_rate: 3e-5
weight_decay: 1e-5
save_every: 500
