"""Ranking, scheduling, checking and sizing. Pure: nothing here does I/O."""
