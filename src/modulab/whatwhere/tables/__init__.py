"""Shards in, tidy tables out."""
