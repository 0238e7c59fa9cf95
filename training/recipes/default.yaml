# The default model's mention detector, label scorer and verifier, over the bundled matcher. To rebuild that too, run
# the recipe `matcher` first, and set start_from=runs/matcher/ready/best.
start_from: fast
weight_decay: 0.01
warmup: 0.05
mixed_precision: auto
save_every: 200
data:
  exclude_documents: [Lark Force]  # it is also in Re-DocRED's development set, and so among the test documents
stages:
  mentions:
    task: mentions
    data:
      encoder: cross-encoder/nli-deberta-v3-xsmall
      revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
      frozen_layers: 4
      corpora:
        {"docred:train": 24, "fewnerd:dev": 13, "fewnerd:test": 15, "multiconer2:train": 32, "men:train": 7,
         "mspt:train": 6, "wnut17:train": 3}
    steps: 1600
    learning_rate: 1e-3
    head_learning_rate: 3e-3
  scorer:
    task: label_scorer
    data:
      encoder: cross-encoder/ms-marco-MiniLM-L6-v2
      revision: 233902d25c440f23af6f7d6e94d2946bac0bee0a
      batch_size: 8
      corpora: &scorer_corpora
        {"docred:train": 0, model_written: 30, "fewrel:train_subset+dev_wiki": 22, "hyperred:dev+test": 12,
         "knowledgenet:train": 8, "core:train+test": 7, "tekgen:train+dev+test": 8, "kelm:dev+test": 10,
         "semeval:train": 3}
    steps: 1200
    learning_rate: 8e-4
    head_learning_rate: 1e-3
  verifier:
    task: verifier
    data:
      encoder: cross-encoder/nli-deberta-v3-xsmall
      revision: a150876415327c80daeff35ca6f68f5ed8cf5c24
      frozen_layers: 4
      corpora: &verifier_corpora
        {"docred:train": 22, model_written: 34, "fewrel:train_subset+dev_wiki": 12, "hyperred:dev+test": 6,
         "knowledgenet:train": 7, "core:train+test": 6, "tekgen:train+dev+test": 4, "kelm:dev+test": 6,
         "semeval:train": 3}
    model: {fusion: {}, store_corrections: true, store_name_vectors: false}
    steps: 750
    learning_rate: 4e-4
    head_learning_rate: 1e-4
  # Choose settings on the stage above: from here on, FREDo's development relations are training data.
  scorer_with_dev:
    task: label_scorer
    data: {development: true, batch_size: 8, corpora: *scorer_corpora}
    steps: 700
    learning_rate: 5e-4
    head_learning_rate: 6.25e-4
    seed: 1
  verifier_with_dev:
    task: verifier
    data: {development: true, corpora: *verifier_corpora}
    steps: 550
    learning_rate: 2.5e-4
    head_learning_rate: 6.25e-5
    seed: 1
