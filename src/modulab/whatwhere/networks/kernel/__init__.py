"""Online back-propagation with momentum, for as many networks at once as a vector has lanes.

One routine serves every network: the basic one is a single expert with a gate of 1, whose
`feeds` decide which hidden units reach which outputs.

Start with `layout`, which says how a network is stored, and `batch`, the entry point.
"""
