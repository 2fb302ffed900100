"""The types that every layer speaks in."""
