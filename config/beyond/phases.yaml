# Where the basic network turns modular: by its targets and its size.
experiments:
  phases:
    study: whatwhere
    under: beyond
    set: {network: basic, runs: 4, evolution.extra_years: 0}
    cases: [{name: SSE, cost: sse}, {name: Cross-entropy, cost: ce}]
    vary:
      target_offset: [0, 0.025, 0.05, 0.075, 0.1]
      hidden: [12, 18, 36, 54, 72]
