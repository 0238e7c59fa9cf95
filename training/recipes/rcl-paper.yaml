# RCL as published, on FewRel. It needs a GPU, and we have not run it. For SemEval, add:
# data.train=[semeval:train,semeval:test] data.exclude=Other data.unseen=4 data.seen=5
task: rcl
architecture: rcl
encoder: google-bert/bert-base-uncased
model: {max_length: 96}
data: {train: ["fewrel:train", "fewrel:dev_wiki"], unseen: 5, seen: 40, sentences_per_batch: 32}
epochs: 4
warmup: 0.0
learning_rate: 5e-5
head_learning_rate: 5e-5
weight_decay: 0.1
save_every: 1000
seed: 41
