"""The what/where study (Bullinaria 2002)."""
