"""Applying actions to the brief of a trip."""
