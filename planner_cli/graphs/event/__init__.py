"""The event graph and its six roles."""
