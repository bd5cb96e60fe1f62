# Does Morphognosis keep its lead over newer sequence learners?
experiments:
  learners:
    study: mazes
    under: beyond
    cases: [{learner: morphognosis}, {learner: lstm}, {learner: gru}, {learner: tcn}, {learner: transformer}]
    vary:
      centre.length: [3, 5, 8, 12]
