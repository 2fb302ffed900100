"""Stand-ins for language models: one in process, and two servers for the real SDKs."""
