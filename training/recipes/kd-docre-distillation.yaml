# For your own documents, annotated and not:
# rapl train kd-docre-distillation data.train=train.jsonl data.dev=dev.jsonl data.distant=more.jsonl
extends: kd-docre
data: {match_names: true, distillation: mse}
stages:
  teacher: {task: human_labels}
  soft_labels: {task: soft_labels}
  student: {task: student, epochs: 3}
  fine_tune: {task: human_labels, epochs: 3, learning_rate: 1e-4, head_learning_rate: 4e-4}
