VERSION = "0.5.0"

# The format of saved models. Increment it, and extend migrations.py, when a saved directory changes its meaning.
FORMAT_VERSION = 4
