"""Conversation, and handing a message over to the graph that it is meant for."""
