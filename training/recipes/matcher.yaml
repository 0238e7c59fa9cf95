# The default model's matcher. The recipe `default` adds its other stages.
architecture: rapl-matcher
encoder: sentence-transformers/all-MiniLM-L6-v2
encoder_settings: {attention_probs_dropout_prob: 0.0, hidden_dropout_prob: 0.0}
weight_decay: 0.01
warmup: 0.06
mixed_precision: auto
data:
  train: "fredo:train"
  exclude: [
    # FREDo's test relations,
    P17, P25, P35, P39, P102, P118, P140, P194, P272, P279, P361, P364, P463, P495, P582, P674, P1001, P3373,
    # their near duplicates (P1441 is the inverse of P674), and SemEval's label for no relation.
    P407, P1441, Component-Whole, Member-Collection, Other,
  ]
  # FREDo's other development relations.
  reserved: [P27, P50, P57, P86, P112, P136, P137, P150, P176, P179, P355, P488, P571, P1056, P1366]
  # Every third training relation by frequency. The calibrator learns on these the feature distribution of an unseen relation.
  held_out: [
    P175, P527, P19, P30, P26, P159, P1344, P20, P156, P166, P58, P800, P162, P937, P403, P205, P1376, P840, P1336, P190,
  ]
  held_out_share: 0.3
  exclude_documents: [Lark Force]  # it is also in Re-DocRED's development set, and so among the test documents
stages:
  pairs:
    task: pairs
    data: {couples: 3, unrelated: 1, blank_rate: 0.15, sentences: {"fewrel:train_subset": 5, "semeval:train": 4}}
    steps: 900
    learning_rate: 1.5e-4
    head_learning_rate: 1e-3
  calibrate:
    task: calibrate
    data: {share_facts: true, sentences: {"chemprot:train": 300, "semeval:train": 200}}
    mixed_precision: "no"
    steps: 4000
    head_learning_rate: 4e-3
    save_every: 1000
  # The encoder now also learns from what was held out. The calibrator knows no relation, so it carries over.
  all:
    task: pairs
    data:
      {held_out: [], held_out_share: 0.0, couples: 3, unrelated: 1, blank_rate: 0.15,
       sentences: {"fewrel:train_subset": 5, "semeval:train": 4}}
    steps: 600
    learning_rate: 1e-4
    head_learning_rate: 5e-4
    seed: 1
  # Choose settings on the stage above: from here on, the development episodes are training data.
  with_dev:
    task: pairs
    data:
      {train: "docred:train", reserved: [], held_out: [], held_out_share: 0.0, couples: 3, unrelated: 1,
       blank_rate: 0.15, sentences: {"fewrel:train_subset": 5, "semeval:train": 4}}
    steps: 550
    learning_rate: 1e-4
    head_learning_rate: 5e-4
    seed: 2
  # Few training documents reach the last positions of a full window, and the model misses relations there.
  ready:
    task: pairs
    model: {window: 384, tight_windows: true, cpu_bf16: true, rate_weight: 0.6}
    steps: 0
