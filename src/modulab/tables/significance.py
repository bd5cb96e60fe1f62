"""The level of every test and interval."""

ALPHA = 0.05
