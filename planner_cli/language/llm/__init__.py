"""Language models: reaching them, and checking what they say."""
