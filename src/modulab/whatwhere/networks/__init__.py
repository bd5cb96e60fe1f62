"""From genes to networks, and their training."""
