# DL-Base: the encoder as it is, with +SIE and +SBN inference. For mention tokens in place of markers, add: model.marker=
task: episodes
architecture: rapl-mnav
encoder: google-bert/bert-base-cased
model: {support_instances: true, support_nota: true}
steps: 0
