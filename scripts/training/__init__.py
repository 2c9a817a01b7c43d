"""Training for the `learned` method. Needs the `train` extra; see docs/model-card.md."""
