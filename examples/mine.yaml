# From the project's root: ./run snakemake experiments --configfile examples/mine.yaml
run: mine
experiments:
  window:
    study: mazes
    set:
      trials: 10
      learner: lookup
      learners.lookup.learner: "examples.lookup:Lookup"
      learners.lookup.reads: [] # nothing but its own source, so its trials can be reused
    vary: {learners.lookup.window: [2, 4, 6, 8]}
  arithmetic:
    study: whatwhere
    set: {task_file: examples/arithmetic.csv, runs: 4, evolution.years: 300, evolution.extra_years: 0}
    vary: {cost: [sse, ce], evolution.connection_cost: [0, 0.01]}
claims:
  longer_window:
    statement: A window of eight rooms solves more training mazes than one of four
    experiment: window
    measure: train_solved
    higher: {learners.lookup.window: 8}
    than: {learners.lookup.window: 4}
    least: 0.05
