# Matching the blanks, with the data and the budget of cp.
extends: cp
model: {objective: mtb}
