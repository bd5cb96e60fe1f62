# The page's diagram of the whole workflow. A rule reads only from its own stage and earlier ones.
- title: Simulate
  boxes:
    - title: Maze trials
      does: Each learner is trained and tested on each seed's mazes.
      rules: [maze_trials]
    - title: Evolutions
      does: Populations of what/where networks evolve, with selection and without.
      rules: [evolutions, drifts]
    - title: Fixed architectures
      does: Networks are timed with evolved learning parameters, and with tuned ones.
      rules: [landscapes, tunings]

- title: Tabulate
  boxes:
    - title: Maze tables
      does: Scores by trial, and each response in the first trial.
      rules: [maze_sweeps, maze_ablations, maze_walks, example_maze]
    - title: What/where tables
      does: Each run's genes and learning times, the landscapes, and the controls.
      rules: [evolution_tables, landscape_table, tuned_table, learned_gates_table, single_landscapes,
              controls, retuning, sensitivity_table, task_table]
    - title: Experiments' tables
      does: A row for each trial or run of any further experiment.
      rules: [mazes_experiment, whatwhere_experiment]
    - title: Stored tables
      does: A redraw takes the published run's tables, and simulates nothing.
      rules: [stored_tables]

- title: Judge and draw
  boxes:
    - title: Verdicts
      does: Each claim is judged from the tables.
      rules: [claims]
    - title: Portegys's figures
      does: His Figs 1 to 8.
      rules: [one_maze, training_and_testing, train_by_doors, test_by_doors, train_by_mazes,
              test_by_mazes, train_by_length, test_by_length]
    - title: Bullinaria's figures
      does: His Figs 1 to 7.
      rules: [basic_network, gated_network, landscapes_3, gates_and_rates, landscapes_5, landscapes_6,
              landscapes_7]
    - title: Further figures
      does: Single runs, controls and experiments.
      rules: [errors_by_room, ablations_figure, nearest_figure, basic_runs, gated_runs, final_gates,
              modularity, rates, tuned_and_evolved, retuned, learned_gates_figure,
              single_landscapes_figure, sensitivity_figure, readings_figure, experiment_figure]

- title: Report
  boxes:
    - title: This page
      does: The verdicts, the figures and a few of the tables, in one file.
      rules: [html_report]
