"""The one template engine, and the readers that run it: plans, weather, chat and facts."""
