# The page's diagram of the whole workflow. A rule reads only from its own stage and earlier ones.
- title: Simulate
  boxes:
    - title: Maze trials
      does: Each learner is trained and tested on each seed's mazes.
      rules: [simulate.maze_trials]
    - title: Evolutions
      does: Populations of what/where networks evolve, with selection and without.
      rules: [simulate.evolutions, simulate.drifts]
    - title: Fixed architectures
      does: Networks are timed with evolved learning parameters, and with tuned ones.
      rules: [simulate.landscapes, simulate.tunings]

- title: Tabulate
  boxes:
    - title: Maze tables
      does: Scores by trial, and each response in the first trial.
      rules: [table.maze_sweeps, table.maze_ablations, table.maze_walks, table.example_maze,
              table.claim_trials]
    - title: What/where tables
      does: Each run's genes and learning times, the landscapes, and the controls.
      rules: [table.evolutions, table.landscape, table.tuned, table.learned_gates,
              table.single_landscapes, table.controls, table.retuning, table.sensitivity,
              table.task]
    - title: Experiments' tables
      does: A row for each trial or run of any further experiment.
      rules: [table.mazes_experiment, table.whatwhere_experiment, table.own_claim_rows]
    - title: Stored tables
      does: A redraw takes the published run's tables, and simulates nothing.
      rules: [table.stored]

- title: Judge and draw
  boxes:
    - title: Verdicts
      does: Each claim is judged from the tables.
      rules: [table.claims, table.claim, table.own_claim]
    - title: Portegys's figures
      does: His Figs 1 to 8.
      rules: [figure.one_maze, figure.training_and_testing, figure.train_by_doors,
              figure.test_by_doors, figure.train_by_mazes, figure.test_by_mazes,
              figure.train_by_length, figure.test_by_length]
    - title: Bullinaria's figures
      does: His Figs 1 to 7.
      rules: [figure.basic_network, figure.gated_network, figure.landscapes_3,
              figure.gates_and_rates, figure.landscapes_5, figure.landscapes_6,
              figure.landscapes_7]
    - title: Further figures
      does: Single runs, controls and experiments.
      rules: [figure.errors_by_room, figure.ablations, figure.nearest, figure.basic_runs,
              figure.gated_runs, figure.final_gates, figure.modularity, figure.rates,
              figure.tuned_and_evolved, figure.retuned, figure.learned_gates,
              figure.single_landscapes, figure.sensitivity, figure.readings,
              figure.experiment]

- title: Report
  boxes:
    - title: This page
      does: The verdicts, the figures and a few of the tables, in one file.
      rules: [report.page]
    - title: Your own page
      does: Only your own experiments, and your claims on them.
      rules: [report.experiments]
