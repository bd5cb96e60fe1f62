"""A project folder: setting it up, checking, publishing and pruning it."""
