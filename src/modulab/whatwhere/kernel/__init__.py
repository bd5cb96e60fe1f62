"""Online back-propagation with momentum, for as many networks at once as a vector has lanes.

One routine serves every network: the basic one is a single expert with a gate of 1, whose
`feeds` decide which hidden units reach which outputs.

Only the input weights of a pattern's active inputs are touched. The others coast on their
momentum, which is caught up in closed form when they are next needed.
"""
