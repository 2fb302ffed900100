"""Ten sights for each of three extracts, model-labelled as ones that a guidebook would list."""

from planner_cli.domain.text import fold

SIGHTS = {
    "monaco": (
        "prince's palace|oceanographic|monte-carlo casino|cathedral|jardin exotique"
        "|japanese garden|larvotto|collection de voitures|jardins de saint-martin|port hercule"
    ),
    "las-palmas": (
        "catedral de santa ana|casa de colón|las canteras|museo canario|arte moderno"
        "|poema del mar|castillo de la luz|museo elder|parque doramas|viera y clavijo"
    ),
    "helsinki": (
        "helsinki cathedral|senate square|ateneum|kiasma|amos rex|esplanadi|kamppi chapel"
        "|central railway station|oodi|old market hall"
    ),
}


def guidebook_sights_among(extract, names):
    seen = fold(" ".join(filter(None, names)))
    return [sight for sight in SIGHTS[extract].split("|") if fold(sight) in seen]
