extends: classifier
model: {directions: false}
data: {train: "wiki80:train_10", test: "wiki80:dev", metric: accuracy}
