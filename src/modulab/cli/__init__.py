"""The `modulab` command."""
