"""The functions that `modulab` exports, and their results. The commands are thin calls of these."""
