"""A population of learning networks, year by year."""
