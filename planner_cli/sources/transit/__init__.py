"""Public transport: storing GTFS feeds, and finding connections in them."""
