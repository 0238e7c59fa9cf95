# KD-DocRE as published for roberta-large. It needs a GPU, and we have not run it.
extends: kd-docre-paper-base
encoder: FacebookAI/roberta-large
model: {grid_width: 1024}
stages:
  teacher: {epochs: 30, data: {documents_per_batch: 4}}
  student: {epochs: 20, clip: 1, learning_rate: 1e-5, head_learning_rate: 5e-5, data: {documents_per_batch: 1}}
  fine_tune: {epochs: 20, accumulation: 1, clip: 1, warmup: 0.1, model: {max_labels: 3}}
