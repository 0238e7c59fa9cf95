# The seed samples 40 seen relations from FewRel's 80. The score depends much on which 5 of the others are clustered.
extends: rcl
encoder: sentence-transformers/all-MiniLM-L12-v2
model: {projection: false}
data:
  {train: ["fewrel:train_subset", "fewrel:dev_wiki"], unseen: 5, seen: 40, draws: 20, per_relation: 119,
   test_per_relation: 60}
steps: 150
