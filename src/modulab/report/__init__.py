"""A run's verdicts, and its report."""
