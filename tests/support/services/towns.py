"""A made-up map of a real town, for the stand-ins to serve."""

ALL_DAY = {"opening_hours": "Mo-Su 08:00-22:00"}
SEATTLE = {
    "museum": ("Harbour Museum", 0.002, {"tourism": "museum", "wikidata": "Q42", **ALL_DAY}),
    "park": ("Cedar Park", 0.004, {"leisure": "park", "tourism": "attraction"}),
    "boat": ("Lake Boats", 0.008, {"amenity": "boat_rental"}),
    "pool": ("Civic Pool", 0.006, {"leisure": "swimming_pool", "access": "yes"}),
    "market": ("Fish Market", -0.003, {"amenity": "marketplace", **ALL_DAY}),
    "rafting": ("Wild River Rafting", 0.45, {"sport": "rafting", "leisure": "sports_centre"}),
    **{
        f"restaurant {number}": (
            f"Kitchen {letter}",
            0.001 * number,
            {"amenity": "restaurant", **ALL_DAY},
        )
        for number, letter in enumerate("ABCDEFGH")
    },
}


def add_seattle(services):
    """Gives each place's id by its key."""
    services.wikivoyage.pages["Seattle"] = (
        "==See==\n* {{see | name=Harbour Museum | lat=47.6082 | long=-122.3321 "
        "| content=Boats and their builders.}}\n"
    )
    services.wikidata.articles["Q42"] = 12
    return {
        key: services.world.add(name, 47.6062 + north, -122.3321, tags)
        for key, (name, north, tags) in SEATTLE.items()
    }
