"""A result as terminal text, JSON, Markdown, a calendar, CSV or a web page."""
