"""A plan as one web page that needs nothing but its own file."""
