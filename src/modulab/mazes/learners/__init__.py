"""The built-in learners. `modulab.mazes.learner` gives the protocol that they follow."""
