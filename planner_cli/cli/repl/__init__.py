"""A chat of many turns, at a prompt or from a pipe."""
