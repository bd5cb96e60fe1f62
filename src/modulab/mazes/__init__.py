"""The maze study (Portegys 2021)."""
