import pytest

from tests.support.cli import in_new_process


def facts(planner):
    return {
        fact["key"]: fact["value"] for fact in planner("memory", "list", "--json").json["facts"]
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my name is Anna-Liisa", {"name": "Anna-Liisa"}),
        ("I'm vegan and I live in Denver", {"diet": "vegan", "home": "Denver, Colorado, US"}),
        ("vegetarian", {"diet": "vegetarian"}),
        ("units: imperial", {"units": "imperial"}),
        ("I use a wheelchair", {"mobility": "wheelchair"}),
        ("my currency is SEK", {"currency": "SEK"}),
    ],
)
def test_add(planner, text, expected):
    assert planner("memory", "add", text).out.startswith("Remembered that")
    assert facts(planner) == expected


def test_forget_one_or_all(planner):
    planner("memory", "add", "my name is Sam, I'm vegan and I prefer Fahrenheit")

    planner("memory", "forget", "diet")
    assert set(facts(planner)) == {"name", "units"}
    planner("memory", "forget", "all")
    assert facts(planner) == {}


@pytest.mark.parametrize("arguments", [("add", "the sky is blue"), ("forget", "shoe size")])
def test_bad_input_is_explained(planner, arguments):
    outcome = planner("memory", *arguments, "--json")

    assert outcome.code == 2
    assert outcome.json["error"]["hint"]


@pytest.mark.parametrize(
    "message",
    [
        "we're vegetarian",
        "my sister is vegan",
        "what if I'm vegan?",
        "I'm vegetarian this week",
        'she said "I live in Denver"',
        "I'm tired",
        "I'm in Paris",
    ],
)
def test_what_is_not_lasting_or_not_about_the_user_is_not_kept(planner, message):
    planner("chat", message)

    assert facts(planner) == {}


def test_a_fact_is_changed_and_forgotten_in_conversation(planner):
    planner("chat", "I'm vegetarian and I live in Leeds")
    planner("chat", "I've moved to Lyon")
    assert facts(planner)["home"].startswith("Lyon")

    planner("chat", "I'm not vegetarian any more")
    planner("chat", "forget where I live")
    assert facts(planner) == {}


@pytest.mark.parametrize("thread", ["same", "another"])
def test_a_name_is_known_to_a_new_process_with_no_model(planner, thread):
    planner("chat", "Hi, my name is Priya", "-t", "same")

    assert in_new_process("chat", "What is my name?", "-t", thread).out == "Your name is Priya.\n"


@pytest.mark.parametrize("answer", ["You're Priya!", "I cannot know that."])
def test_a_name_is_known_to_a_new_process_with_a_model(planner, model, answer):
    planner("chat", "Hi, my name is Priya")
    model.say(answer)

    assert "Priya" in in_new_process("chat", "What is my name?").out
    assert "name: Priya" in model.requests[-1].system


def test_no_memory_neither_stores_nor_uses_facts(planner):
    planner("memory", "add", "my name is Sam")

    reply = planner("chat", "I'm vegan. What is my name?", "--no-memory").out

    assert "Sam" not in reply
    assert facts(planner) == {"name": "Sam"}


def test_a_diet_shapes_the_next_threads_meals_until_it_is_forgotten(planner):
    def plan(thread):
        return planner("travel", "two days in Helsinki", "-t", thread, "--json").json

    plain = plan("before")
    planner("chat", "I'm vegetarian")
    shaped = plan("after")
    planner("memory", "forget", "diet")

    assert shaped["plan"]["days"] != plain["plan"]["days"]
    assert any("From memory" in note and "vegetarian" in note for note in shaped["assumptions"])
    assert shaped["brief"]["diets"] == []
    assert plan("forgotten")["plan"] == plain["plan"]


def test_a_remembered_home_is_where_a_flight_leaves_from(planner):
    planner("memory", "add", "I live in Tokyo")
    request = "Rome, 9 to 11 June, flight 9 June 11:00-19:00"
    for flags, leaves in (((), "11:00:00+09:00"), (("--no-memory",), "11:00:00+02:00")):
        stops = planner("travel", request, "--json", *flags).json["plan"]["days"][0]["stops"]
        (flight,) = (stop for stop in stops if stop["booked"])
        assert (flight["start"], flight["end"]) == (
            f"2027-06-09T{leaves}",
            "2027-06-09T19:00:00+02:00",
        )
