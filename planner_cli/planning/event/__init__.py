"""Sizing, timing and costing an event."""
