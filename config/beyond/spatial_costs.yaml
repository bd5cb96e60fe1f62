# The paper names no cost for post-sigmoid gates on both tasks at once. Does B16 turn on ours?
experiments:
  spatial_costs:
    study: whatwhere
    under: beyond
    set: {network: spatial, gating: post}
    vary: {cost: [sse, ce]}
