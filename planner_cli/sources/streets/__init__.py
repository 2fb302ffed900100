"""The street network of an imported map: storing it, and finding ways along it."""
