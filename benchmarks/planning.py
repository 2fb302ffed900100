"""Time and memory of a whole `planner travel`, on the largest extract."""

import sys
from multiprocessing import get_context
from pathlib import Path

import osmium

from benchmarks.commands import PLANNER, compare, run, times
from benchmarks.figure import Figure
from benchmarks.setting import fresh_home, shared_data

CITY = "Las Palmas de Gran Canaria"
COPIES = 10
COPY_SHIFT_DEGREES = 0.002
COPY_ID_STEP = 10**11
PLACE_KEYS = ("tourism", "amenity", "leisure", "historic", "natural", "shop", "man_made")


def measure() -> list[Figure]:
    extract = shared_data() / "osm" / "las-palmas.osm.pbf"
    with fresh_home() as crowded_home:
        # In another process, since a child's peak memory starts from its parent's.
        with get_context("spawn").Pool(1) as pool:
            _import(pool.apply(_crowded, (extract, crowded_home)))
        with fresh_home():
            _import(extract)
            imports, three, thirty, crowded = compare(
                [sys.executable, "-c", "import langgraph.graph, pyvrp"],
                _plan(3),
                _plan(30),
                ["env", f"PLANNER_HOME={crowded_home}", *_plan(3)],
            )
    ratios = (
        ("Three days against importing LangGraph and PyVRP", three, imports, 2.5),
        ("30 days against three", thirty, three, 4),
        ("Ten times the places", crowded, three, 2),
    )
    return [
        *(
            Figure(name, one.seconds / other.seconds, "×", at_most=limit, detail=times(one, other))
            for name, one, other, limit in ratios
        ),
        Figure("Peak memory, three days", three.megabytes, " MB", at_most=300),
        Figure("Peak memory, 30 days", thirty.megabytes, " MB", at_most=300),
    ]


def _plan(days: int) -> list[str]:
    return [PLANNER, "travel", f"{days} days in {CITY} for two", "--quiet"]


def _import(file: Path) -> None:
    run([PLANNER, "places", "import", str(file), "--city", CITY, "--quiet"])


def _crowded(extract: Path, folder: Path) -> Path:
    """The extract's places ten times over, each copy shifted and renamed so that none merges."""
    places, crowded = folder / "places.osm.pbf", folder / "crowded.osm.pbf"
    with osmium.BackReferenceWriter(places, ref_src=extract, remove_tags=False) as writer:
        for item in osmium.FileProcessor(extract).with_filter(osmium.filter.KeyFilter(*PLACE_KEYS)):
            writer.add(item)
    with osmium.SimpleWriter(crowded) as writer:
        for kind in (osmium.osm.NODE, osmium.osm.WAY, osmium.osm.RELATION):
            for copy in range(COPIES):
                for item in osmium.FileProcessor(places, kind):
                    writer.add(_copy_of(item, copy))
    return crowded


def _copy_of(item: osmium.osm.OSMObject, copy: int) -> object:
    offset = copy * COPY_ID_STEP
    tags = {
        key: f"{value}{chr(ord('a') + copy) * 4}" if "name" in key or "wiki" in key else value
        for key, value in item.tags
    }
    if item.is_node():
        location = (item.lon, item.lat + copy * COPY_SHIFT_DEGREES)
        return item.replace(id=item.id + offset, tags=tags, location=location)
    if item.is_way():
        nodes = [node.ref + offset for node in item.nodes]
        return item.replace(id=item.id + offset, tags=tags, nodes=nodes)
    members = [(member.type, member.ref + offset, member.role) for member in item.members]
    return item.replace(id=item.id + offset, tags=tags, members=members)
