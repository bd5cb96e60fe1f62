# What earns Morphognosis its lead, and how the program's default learner compares.
experiments:
  ablations:
    study: mazes
    under: beyond
    vary: {centre.doors: $ablations.doors}
    cases:
      - {name: as in the paper, learner: morphognosis}
      - {name: history network alone, learner: morphognosis, learners.morphognosis.networks: history}
      - {name: current-room network alone, learner: morphognosis, learners.morphognosis.networks: current}
      - {name: $ablations.hidden hidden units, learner: morphognosis, learners.morphognosis.hidden: $ablations.hidden}
      - name: MLPClassifier inside
        learner: morphognosis
        learners.morphognosis.classifier: sklearn.neural_network:MLPClassifier
        learners.morphognosis.classifier_options.hidden_layer_sizes: [50]
        learners.morphognosis.classifier_options.max_iter: $ablations.mlp_iterations
      - {name: wait in every blank room, learner: morphognosis, wait_in_blank_rooms: true}
      - {name: independent mazes shifted, learner: morphognosis, shift_independent_mazes: true}
      - {name: as in the paper, learner: lstm}
      - {name: $ablations.lstm_epochs epochs, learner: lstm, learners.lstm.epochs: $ablations.lstm_epochs}
      - {name: true sigmoid gates, learner: lstm, learners.lstm.gates: sigmoid}
      - {name: wait in every blank room, learner: lstm, wait_in_blank_rooms: true}
      - {name: independent mazes shifted, learner: lstm, shift_independent_mazes: true}
  nearest:
    study: mazes
    under: beyond
    set: {learner: nearest}
    each: {centre.doors: $sweeps.doors, centre.mazes: $sweeps.mazes, centre.length: $sweeps.length}
