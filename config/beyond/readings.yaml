# Readings of the paper: combinations of the settings that it leaves open, one run for each case.
experiments:
  readings:
    study: whatwhere
    under: beyond
    set: {runs: 1, evolution.years: 1000, evolution.extra_years: 0}
    cases:
      - {name: basic SSE, network: basic, cost: sse}
      - {name: basic CE, network: basic, cost: ce}
      - {name: post SSE, network: gated, gating: post, cost: sse}
      - {name: post CE, network: gated, gating: post, cost: ce}
      - {name: pre SSE, network: gated, gating: pre, cost: sse}
      - {name: pre CE, network: gated, gating: pre, cost: ce}
    sample: 64
    vary:
      target_offsets.sse: [0, 0.025, 0.05, 0.1]
      target_offsets.ce: [0, $target_offsets.sse]
      sigmoid_prime_offset: [0, 0.05]
      tolerance: [0.2, 0.3, 0.5]
      weight_range: [null, 0.3, 1]
      evolution.fitness: [record, wrong, cost]
      evolution.tournament: [2, 8, 20]
      evolution.fittest: [0.1, 0.25, 0.5]
      evolution.reach: [0.2, 0.5]
