import pytest

from planner_cli.sources.guide.hours import read_hours
from planner_cli.sources.guide.kinds import kind_of
from planner_cli.sources.guide.prices import read_price
from planner_cli.sources.guide.wikitext import read_article


@pytest.mark.parametrize(
    ("prose", "hours"),
    [
        ("Tu-Su 08:30–17:00", "Tu-Su 08:30-17:00"),
        ("W–M 10:00–22:00, Tu 10:00–17:00", "We-Mo 10:00-22:00; Tu 10:00-17:00"),
        ("Su–Th 10:00–18:00, F,Sa 10:00–20:00", "Su-Th 10:00-18:00; Fr,Sa 10:00-20:00"),
        ("M-F 9AM-5:30PM; Sa Su noon-midnight", "Mo-Fr 09:00-17:30; Sa,Su 12:00-24:00"),
        ("Daily, 08:30-11:30 & 13:00-15:00", "Mo-Su 08:30-11:30,13:00-15:00"),
        ("Daily 11:00–20:00 (last entrance 19:30)", "Mo-Su 11:00-20:00"),
        ("09:00–01:00 daily", "Mo-Su 09:00-01:00"),
        ("10 a.m. to 4 p.m., closed Mondays", "Mo-Su 10:00-16:00; Mo off"),
        ("Sa 1-5PM", "Sa 13:00-17:00"),
        ("Sa 9-5PM", "Sa 09:00-17:00"),
        ("24 hours daily", "Mo-Su 00:00-24:00"),
        ("10:00-17:00 M-F, 11:00-15:00 Sa", "Mo-Fr 10:00-17:00; Sa 11:00-15:00"),
        ("Apr-Oct: daily 10:00-18:00", None),
        ("Daily 08:30-15:00 when the royal family is away", None),
        ("W nights, 19:30", None),
        ("9:00-5:00", None),
        ("Daily 9-5", None),
        ("M 25:00-26:00", None),
        ("closed M", None),
        ("", None),
    ],
)
def test_hours_are_read_only_when_every_word_is_understood(prose, hours):
    assert read_hours(prose) == hours


@pytest.mark.parametrize(
    ("prose", "currency", "amount"),
    [
        ("Free", "THB", "0"),
        ("Adult, 40 baht; child, 20 baht", "THB", "40"),
        ("Foreigners, 100 baht; Thais, 20 baht", "THB", "100"),
        ("c. ¥1,300", "JPY", "1300"),
        ("Adults $27.50, seniors $25", "USD", "27.50"),
        ("$12", "CAD", "12"),
        ("12 euros (children free)", "EUR", "12"),
        ("Thais free; foreigners 20 baht", "THB", None),
        ("Free on Sundays", "EUR", None),
        ("400-600 baht", "THB", None),
        ("200 baht/hour", "THB", None),
        ("€5 for children", "EUR", None),
        ("€12,50", "EUR", None),
        ("$20", "KHR", None),
    ],
)
def test_a_price_is_read_only_when_it_is_one_adults_entry(prose, currency, amount):
    price = read_price(prose, currency)
    assert (price and str(price.amount)) == amount


@pytest.mark.parametrize(
    ("listing_type", "name", "heading", "kind"),
    [
        ("see", "University Art Museum", "", "museum"),
        ("see", "Old State House", "Museums", "museum"),
        ("see", "Old State House", "Colonial", "landmark"),
        ("see", "Foreign Cemetery", "Gardens", None),
        ("do", "Thai Palace", "Massage", "spa"),
        ("do", "Lantern Release", "Festivals & exhibitions", None),
        ("do", "Karaoke-kan", "", None),
        ("buy", "Warorot Market", "", "market"),
        ("buy", "Gecko Books", "Books", None),
    ],
)
def test_a_listings_kind_comes_from_its_name_and_heading(listing_type, name, heading, kind):
    assert kind_of(listing_type, name, heading) == kind


def test_nested_markup_becomes_one_plain_line():
    (listing,) = read_article(
        "Town",
        """== See ==
<!-- {{see|name=Commented out}} -->
* {{see|name=Shut Museum|hours=Closed for renovation}}
* {{listing | type=see | name=[[Old Town|The ''Old'' Mill]] | lat=1.5 | long=east
| url=javascript:alert(1) | content=Built by J. Smith on [[St. Ann|St. Ann's]] hill, {{km|3}}
out &ndash; see [https://example.org its site]. A second sentence.}}
== Sleep ==
* {{sleep|name=Inn}}""",
        "EUR",
    ).listings
    assert (listing.names, listing.point, listing.website) == (("The Old Mill",), None, None)
    assert listing.description == "Built by J. Smith on St. Ann's hill, 3 km out – see its site."


def test_boroughs_in_the_region_list_lead_to_their_own_districts():
    text = """{{Regionlist
| region1name=[[Manhattan]]
| region1description=Near [[Newark]].
}} [[Manhattan/Midtown#See|Midtown]] [[Manhattan/Midtown]] [[Boston/Downtown]]"""
    districts = read_article("New York City", text, "USD").districts
    assert districts == ("Manhattan/Midtown", "Manhattan")
