"""The HTML report, and the published copy of a run."""
