# The last 1,493 training sentences are the usual development set: data.dev=semeval:train[6507:]
extends: classifier
model: {none_label: Other}
data: {train: "semeval:train[:6507]", test: "semeval:test", metric: macro_f1}
epochs: 3
