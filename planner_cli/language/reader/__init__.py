"""The built-in reader: plain English to typed values, by rules and word tables."""
