"""Loopback stand-ins for every data service. All their replies are synthetic."""
