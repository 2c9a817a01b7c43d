"""Four graded assignments: their tasks, instant feedback, handouts and grading."""
