# A short distillation on DocRED. Name matching replaces the distant labels of the last 1,253 documents.
extends: kd-docre-distillation
data: {train: "docred:train[600:1800]", dev: "docred:train[500:600]", distant: "docred:train[1800:]", frozen_layers: 4}
validate_every: 1000
stages:
  teacher: {epochs: 1.5, data: {test: "docred:train[:500]"}}
  student: {epochs: 1}
  fine_tune: {epochs: 0.5, data: {test: "docred:train[:500]"}}
