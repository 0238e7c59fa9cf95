# The default model over a multilingual encoder. Its training data is English. We have not run it in full.
extends: matcher
encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
stages:
  pairs: {data: {frozen_layers: 6}}
  all: {data: {frozen_layers: 6}}
  with_dev: {data: {frozen_layers: 6}}
