"""The live map: OpenStreetMap through an Overpass server."""
