# Contrastive pre-training on a CPU. Other recipes take the result as encoder=runs/cp/best/encoder.
task: pretrain
architecture: relation-pretraining
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
model: {objective: cp, max_length: 64}
data:
  train: ["fewrel:train_subset", "wiki80:train_10", "docred:train"]
  exclude: [
    # FewRel's validation relations, by their ids and by Wiki80's names,
    P25, P26, P40, P59, P155, P177, P206, P361, P364, P410, P412, P413, P463, P641, P921, P2094,
    mother, spouse, child, constellation, follows, crosses, located in or next to body of water, part of,
    original language of film or TV show, military rank, voice type, position played on team / speciality, member of,
    sport, main subject, competition class,
    # and the nearest to SemEval's.
    P527, P176, P1056, has part, manufacturer,
  ]
  couples_per_batch: 16
  frozen_layers: 2
steps: 250
warmup: 0.06
mixed_precision: auto
learning_rate: 1.5e-4
head_learning_rate: 2e-3
