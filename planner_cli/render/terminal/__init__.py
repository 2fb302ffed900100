"""A result as text for a terminal, a pipe or a file."""
