"""The parts of the runner, under a name that no module of a team is likely to have."""
