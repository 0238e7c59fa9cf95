# MTB as published by Peng et al. We have not run it.
extends: cp-paper
model: {objective: mtb}
steps: 30000
accumulation: 2
warmup: 0.0167
