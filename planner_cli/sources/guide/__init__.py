"""Wikivoyage, the travel guide: what is worth seeing, in a line."""
