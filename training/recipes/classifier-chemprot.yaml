extends: classifier
model: {directions: false}
data: {train: "chemprot:train", dev: "chemprot:dev", test: "chemprot:test", metric: accuracy}
