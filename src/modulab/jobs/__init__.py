"""Digests, shard files, and running one step. No edit here retrains anything."""
