"""Reading requests for events, and what a model adds to each role."""
