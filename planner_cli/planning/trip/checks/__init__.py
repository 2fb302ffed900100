"""Verifying a finished plan, with none of the code that made it."""
