"""Loading, saving, Auto registration, default weights and migrations."""
