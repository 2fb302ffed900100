"""Reading a question about the weather, and wording its answer."""
