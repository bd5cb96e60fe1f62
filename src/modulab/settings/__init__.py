"""Types, defaults and limits of every setting. Digests hash their values, never this code."""
