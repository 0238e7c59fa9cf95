# The few-shot baseline, on FREDo's 62 training relations. `rapl evaluate` fine-tunes it on each support set.
extends: kd-docre
data: {train: "fredo:train", frozen_layers: 4, choose_threshold: false}
steps: 450
