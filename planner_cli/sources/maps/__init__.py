"""Places from OpenStreetMap: reading its tags, and keeping imported map files."""
