"""Questions put to the simulator: ratings, findings, tuning and weighing."""
