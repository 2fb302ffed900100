import pytest

from planner_cli.sources.streets import access

USES = {
    "foot": access.FOOT,
    "wheels": access.STEP_FREE,
    "bike>": access.BIKE_ALONG,
    "bike<": access.BIKE_AGAINST,
    "car>": access.CAR_ALONG,
    "car<": access.CAR_AGAINST,
}


def read(text):
    return access.access_of(dict(tag.split("=") for tag in f"highway={text}".split(", ")))


@pytest.mark.parametrize(
    ("tags", "uses"),
    [
        ("residential", "foot wheels bike> bike< car> car<"),
        ("residential, oneway=yes", "foot wheels bike> car>"),
        ("residential, oneway=-1, oneway:bicycle=no", "foot wheels bike> bike< car<"),
        ("primary, junction=roundabout, foot=no", "bike> car>"),
        ("motorway", "car>"),
        ("trunk, motorroad=yes", "car> car<"),
        ("footway", "foot wheels"),
        ("footway, access=yes", "foot wheels"),
        ("footway, bicycle=yes, wheelchair=no", "foot bike> bike<"),
        ("steps", "foot"),
        ("steps, ramp:wheelchair=yes", "foot wheels"),
        ("service, access=private", ""),
        ("service, access=private, foot=yes", "foot wheels"),
        ("service, access=no, motor_vehicle=destination", "car> car<"),
        ("residential, motor_vehicle=no", "foot wheels bike> bike<"),
        ("construction", ""),
        ("busway", ""),
    ],
)
def test_tags_decide_who_may_use_a_way(tags, uses):
    found = read(tags)
    assert [name for name, bit in USES.items() if found and found.uses & bit] == uses.split()


@pytest.mark.parametrize(
    ("limit", "kmh"), [("50", 40), ("30 mph", 39), ("none", 55), ("0", 5), ("999", 120)]
)
def test_a_car_keeps_below_the_limit(limit, kmh):
    assert read(f"primary, maxspeed={limit}").car_kmh == kmh
