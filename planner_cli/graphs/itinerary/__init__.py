"""Checking an itinerary from elsewhere, and adopting it as a plan."""
