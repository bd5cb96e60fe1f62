# How much must a connection cost before modularity evolves under cross-entropy?
experiments:
  wiring:
    study: whatwhere
    under: beyond
    set: {cost: ce, runs: 8, evolution.extra_years: 0}
    cases:
      - {name: basic, network: basic}
      - {name: pre-sigmoid gates, network: gated, gating: pre}
    vary:
      evolution.connection_cost: [0, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03]
