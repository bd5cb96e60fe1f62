"""Estimates, verdicts and comparisons. Nothing here is about either paper."""
