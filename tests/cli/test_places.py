import pytest

from tests.support.osm import OsmFile


@pytest.fixture
def munich(tmp_path):
    osm = OsmFile(48.137, 11.575)
    osm.node({"name": "Residenz", "tourism": "museum"})
    return osm.write(tmp_path / "my map.osm")


def listed(planner):
    return [
        (each["city"], each["sample"]) for each in planner("places", "list", "--json").json["maps"]
    ]


def test_a_map_is_imported_listed_and_removed_under_any_name_of_its_town(planner, munich):
    imported = planner("places", "import", munich, "--city", "München")
    assert imported.code == 0
    assert "Imported 1 place for Munich" in imported.out
    assert "ODbL, as of 2027-03-01" in imported.out
    assert "Importing" in imported.err
    assert listed(planner) == [("Munich", False), ("Helsinki", True)]
    assert "my map.osm" in planner("places", "list").out

    assert planner("places", "remove", "munchen", "--json").json["removed"] == "munich-bavaria-de"
    assert listed(planner) == [("Helsinki", True)]
    assert munich.exists()


def test_importing_again_replaces_the_towns_map(planner, munich):
    for _ in range(2):
        document = planner("places", "import", munich, "--city", "Munich", "--json").json
    assert document["imported"]["places"] == 1
    assert listed(planner) == [("Munich", False), ("Helsinki", True)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("import", "my map.osm", "--city", "Springfield"), "Springfield, Illinois, US"),
        (("import", "my map.osm", "--city", "Qwzx"), "No town called"),
        (("import", "absent.osm", "--city", "Munich"), "There is no file"),
        (("remove", "Helsinki"), "sample is part of the program"),
        (("remove", "../threads"), "No imported map"),
    ],
)
@pytest.mark.usefixtures("munich")
def test_bad_input_is_exit_2_with_its_cause(planner, arguments, message):
    outcome = planner("places", *arguments, "--json")
    assert outcome.code == 2
    assert message in " ".join(outcome.json["error"].values())
