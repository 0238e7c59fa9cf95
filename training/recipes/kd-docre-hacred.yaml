# The flattened valid file is kept for the benchmark hacred-flat.
extends: kd-docre
encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
data: {train: "hacred:train_flat[100:]", dev: "hacred:train_flat[:100]", frozen_layers: 6}
epochs: 3
validate_every: 350
save_every: 350
