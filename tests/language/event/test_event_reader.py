import pytest

from planner_cli.errors import InputError
from planner_cli.language.event.reader import mentions_event, read_event
from planner_cli.sources.gazetteer import PackagedGazetteer
from tests.support.events import NOW, plan_of, resolved_event

GAZETTEER = PackagedGazetteer()


def read(message, kind=None):
    given = {"brief": resolved_event(kind).brief, "plan": plan_of(kind)} if kind else {}
    return read_event(message, gazetteer=GAZETTEER, now=NOW, **given)


def fields(reading):
    assert reading.unread == ()
    return reading.edit.model_dump(mode="json", exclude_defaults=True)


def at(time):
    return {"time": f"{time}:00"}


def around(time):
    return {**at(time), "either_half": True}


REQUESTS = {
    "plan for an open ground musical event is colombo, Sri Lanka": {
        "type": "concert",
        "place": "colombo, Sri Lanka",
        "setting": "outdoor",
    },
    "Plan a two-day tech conference for 400 people in Helsinki with a budget of €80k": {
        "type": "conference",
        "occasion": "tech conference",
        "days": 2,
        "guests": 400,
        "budget": {"amount": "80000", "currency": "EUR"},
    },
    "a child's party for 15 in Helsinki": {"type": "childrens_party", "guests": 15},
    "my daughter's 7th birthday in Leeds, about 20 kids": {"type": "childrens_party"},
    "a party for my 6 year old in Leeds": {"type": "childrens_party"},
    "my dad's 60th birthday in Leeds": {"type": "party", "occasion": "60th birthday"},
    "We're getting married in Lisbon next June, around 90 guests": {"type": "wedding"},
    "wedding reception for 80 adults and 20 kids in Bath": {"type": "wedding", "guests": 100},
    "weding for 100 gests in Madrid": {"type": "wedding", "guests": 100},
    "a birthday dinner for 18 at Hotel Kämp in Helsinki at 7": {
        "type": "dinner",
        "place": "Helsinki",
        "venue": {"name": "Hotel Kämp"},
        "start": around("07:00"),
    },
    "a gig at the Sydney Opera House for 2000": {"place": "Sydney", "guests": 2000},
    "open-air jazz festival for 10k in Nice": {"guests": 10_000, "place": "Nice", "budget": None},
    "a 5k charity run in Boston for 800 people": {"guests": 800, "budget": None},
    "dinner for a party of 8 in Paris": {"type": "dinner", "guests": 8},
    "product launch in Berlin from 6pm to 9pm": {"start": at("18:00"), "end": at("21:00")},
    "half-day workshop at our office in Dublin": {
        "minutes": 240,
        "venue": {"name": "Your office", "free": True},
    },
    "beach wedding in Faro, no alcohol": {"venue_kinds": ["beach"], "alcohol": False},
    "a wedding in Faro in September": {"dates": [{"start": "2027-09-04"}]},
    "a pottery jamboree for 30 in Rome": {"type": "party", "occasion": "pottery jamboree"},
    "a workshop on machine learning in Oslo, 9-5": {
        "occasion": "workshop on machine learning",
        "end": at("17:00"),
    },
    "wedding, Jaipur, 500 guests, 20 lakh": {"budget": {"amount": "2000000"}},
    "a fair in Kandy, Rs 2,000,000": {"budget": {"amount": "2000000", "currency": "LKR"}},
    "a chess championship in Oslo": {"type": "fair"},
}
FOLLOW_UPS = {
    "make it 300 guests": {"guests": 300},
    "make it 300": {"guests": 300},
    "20 more guests": {"extra_guests": 20},
    "10 people cancelled": {"extra_guests": -10},
    "move it indoors": {"setting": "indoor"},
    "use the second venue": {"venue_number": 2},
    "let's go with option 3": {"venue_number": 3},
    "use the Fairmont": {"venue": {"name": "Fairmont"}},
    "somewhere else": {"other_venue": True},
    "the venue only holds 80": {"venue_capacity": 80},
    "cut the budget to 10k": {"budget": {"amount": "10000"}},
    "reduce the budget by 20%": {"budget_factor": "0.8"},
    "add 5k to the budget": {"extra_budget": {"amount": "5000"}},
    "make it cheaper": {"thrifty": True},
    "the venue quoted 4,200": {"quotes": [{"subject": "venue", "price": {"amount": "4200"}}]},
    "we got a quote of €95 a head for the catering": {
        "quotes": [
            {"subject": "catering", "price": {"amount": "95", "currency": "EUR", "per_guest": True}}
        ]
    },
    "6 vegetarians, and 2 are vegan": {
        "diets": [{"diet": "vegetarian", "count": 6}, {"diet": "vegan", "count": 2}]
    },
    "add a keynote at 10": {"items": [{"name": "keynote", "new": True, "start": around("10:00")}]},
    "add a talk by Ada King at 2pm for an hour": {
        "items": [{"name": "talk by Ada King", "new": True, "start": at("14:00"), "minutes": 60}]
    },
    "add a 20 minute magic show after dinner": {
        "items": [{"name": "magic show", "new": True, "start": at("20:00"), "minutes": 20}]
    },
    "dinner at 8": {"items": [{"name": "dinner", "start": around("08:00")}]},
    "push the speeches back 30 minutes": {"items": [{"name": "speeches", "later_minutes": 30}]},
    "drop the first dance and the cake": {"removals": [{"name": "first dance"}, {"name": "cake"}]},
    "we don't need a photographer": {"removals": [{"name": "photographer"}]},
    "start an hour later": {"later_minutes": 60},
    "finish by 11": {"end": around("11:00")},
    "move the wedding to 19 June": {"dates": [{"start": "2027-06-19"}]},
    "postpone it by two weeks": {"later_days": 14},
    "add a day": {"extra_days": 1},
    "actually, Nice instead": {"place": "Nice"},
    "make it a party instead": {"type": "party", "occasion": "party"},
}


@pytest.mark.parametrize("message", REQUESTS)
def test_a_request_is_read_whole(message):
    found = fields(read(message))
    assert {name: found.get(name) for name in REQUESTS[message]} == REQUESTS[message]


@pytest.mark.parametrize("message", FOLLOW_UPS)
def test_a_follow_up_changes_only_what_it_says(message):
    assert fields(read(message, "wedding")) == FOLLOW_UPS[message]


@pytest.mark.parametrize("message", ["flibber the wotsit", "the llamas come at 4"])
def test_words_that_cannot_be_placed_change_nothing(message):
    reading = read(message, "wedding")
    assert reading.edit.is_empty
    assert reading.unread


@pytest.mark.parametrize(
    ("message", "about", "subject"),
    [
        ("when is dinner?", "when", "dinner"),
        ("how many toilets do we need?", "quantity", "toilets"),
        ("how much is the catering?", "cost", "catering"),
        ("how much will it cost", "cost", ""),
        ("what should I do next?", "tasks", ""),
    ],
)
def test_a_question_is_no_edit(message, about, subject):
    reading = read(message, "wedding")
    assert (reading.enquiry.about, reading.enquiry.subject) == (about, subject)
    assert reading.edit.is_empty


@pytest.mark.parametrize("words", ["on 30 February", "budget -€500", "at 25:70"])
def test_the_impossible_is_refused(words):
    with pytest.raises(InputError):
        read(f"a party in Rome {words}")


@pytest.mark.parametrize(
    ("message", "is_an_event"),
    [
        ("plan a wedding", True),
        ("company offsite for 35 people in Porto, 3 days in May", True),
        ("help me organize a retirement party", True),
        ("an event in Colombo", True),
        ("Plan a 3 day trip to Rome with a nice dinner for 2", False),
        ("two days in Helsinki for two, museums and a concert", False),
        ("I have a conference in Berlin, plan 2 days of sightseeing", False),
        ("add a concert to the trip", False),
        ("dinner for 2 at 19:30", False),
        ("what is a wedding?", False),
    ],
)
def test_a_request_for_an_event_is_told_from_a_trip(message, is_an_event):
    assert mentions_event(message) == is_an_event
