"""The functions that `modulab` exports, and their results. `functions.py` is the way in."""
