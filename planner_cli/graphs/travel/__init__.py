"""The travel graph."""
