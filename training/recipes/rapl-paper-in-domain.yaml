# RAPL as published for the in-domain 1-Doc task. It needs a GPU, and we have not run it.
# For 3-Doc, add: data.support=3 data.queries=1 data.dev=fredo-dev-3doc
task: episodes
architecture: rapl
encoder: google-bert/bert-base-cased
model: {top_k_percent: 15, base_nota: 15, nota_mix: 0.1, temperature: 0.4, contrastive_weight: 0.1}
data: {train: "fredo:train", dev: fredo-dev-1doc, support: 1, queries: 3, schema: false, episodes_per_batch: 4}
steps: 12500
warmup: 0.04
learning_rate: 1e-5
head_learning_rate: 1e-5
validate_every: 500
save_every: 500
