# KD-DocRE as published for bert-base. It needs a GPU, and we have not run it.
architecture: kd-docre
encoder: google-bert/bert-base-cased
model: {pair_width: 1024, group_size: 64, grid_width: 768, axial_layers: 6}
data: {train: "docred:train", dev: "docred:dev", distant: "docred:distant"}
warmup: 0.06
learning_rate: 3e-5
head_learning_rate: 1e-4
save_every: 500
stages:
  teacher: {task: human_labels, epochs: 50, data: {documents_per_batch: 8}}
  soft_labels: {task: soft_labels}
  student: {task: student, epochs: 50, accumulation: 4, clip: 5, validate_every: 5000, data: {documents_per_batch: 2}}
  fine_tune:
    {task: human_labels, epochs: 10, accumulation: 2, clip: 2, learning_rate: 1e-6, head_learning_rate: 3e-6,
     data: {documents_per_batch: 1}}
