"""Reading an itinerary that someone else wrote, and holding it against the map."""
