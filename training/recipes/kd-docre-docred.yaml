# The first 500 annotated documents are kept for the benchmark docred-heldout.
extends: kd-docre
data: {train: "docred:train[600:]", dev: "docred:train[500:600]"}
epochs: 3
