"""Facts from outside: services, their cache, the gazetteer and imported maps."""
