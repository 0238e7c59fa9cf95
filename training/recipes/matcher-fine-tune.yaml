# What `rapl fit --fine-tune` runs. It sets the number of steps from the number of documents.
task: pairs
start_from: shipped
data: {couples: 2, blank_rate: 0.15}
mixed_precision: auto
steps: 100
warmup: 0.1
learning_rate: 5e-5
head_learning_rate: 3e-4
save_every: 100000
