"""The sparse network: one hidden layer, in which every connection is a gene.

`genome` has its genes, `trainer` and `kernel` its learning, `graph` the measures of its wiring, and
`trained` what users see of it. The loop, the selection and the fitnesses are those of `evolution`.
"""
