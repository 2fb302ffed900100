"""Forecasts, present conditions and typical weather."""
