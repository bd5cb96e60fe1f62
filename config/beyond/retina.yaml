# Does the cost function decide modularity on Kashtan and Alon's (2005) retina too?
experiments:
  retina:
    study: whatwhere
    under: beyond
    set:
      network: basic
      shapes_file: null
      task_file: config/beyond/retina.csv
      runs: 16
      evolution.extra_years: 0
      # It is learned in under ten epochs, so at ten a year selection could not see who is faster.
      evolution.epochs_per_year: 1
    cases:
      - {name: SSE, cost: sse}
      - {name: Cross-entropy, cost: ce}
      - {name: Cross-entropy with SSE's targets, cost: ce, target_offset: $target_offsets.sse}
    vary:
      hidden: [4, 8, 18]
