# The seed samples 4 unseen relations, and the other 5 are trained on.
extends: rcl
data: {train: ["semeval:train", "semeval:test"], exclude: [Other], unseen: 4, test_per_relation: 250}
