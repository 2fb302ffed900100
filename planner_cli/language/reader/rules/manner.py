"""How the party travels: diet, mobility, pace and spending."""

from decimal import Decimal

from planner_cli.domain.brief import Budget, Wish
from planner_cli.domain.edits import StopRef
from planner_cli.language.reader.diets import read_diets
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.vocabulary import lexicon, table

CHEAPER_STILL = Decimal("0.85")
_DENIED = (
    r"(?:not|no|nothing|never|avoid|without|(?:don'?t|do not|no longer) (?:want|need|like)"
    r"(?: it| to be| to feel| anything)*)(?: (?:too|very|so|overly|a|be))*"
)
_TRAILING = r"pace|paced|one|days?(?= ?$| ?[,.])|please"
_NOT_ABOUT_THE_TRIP = r"to (?:get|reach)|hikes?|walks?|trails?|food|cooking|flights?|hotels?"


def read_diet(reading: Reading) -> None:
    diets = read_diets(reading.message)
    reading.add("diets", *diets.kept)
    reading.add("dropped_diets", *diets.dropped)


def read_manner(reading: Reading) -> None:
    opposites = table("manner")["opposites"]
    for field in ("mobility", "pace", "spending"):
        for words, value in lexicon("manner", field).find_all(reading.message):
            denial = words.before(_DENIED)
            meant = opposites.get(value) if denial and not words.says("too") else value
            is_aside = words.after(_NOT_ABOUT_THE_TRIP)
            if field == "pace" and (is_aside or _for_one_day(words, meant, reading)):
                words.claim()
            elif meant:
                (denial or words).through(words.with_after(_TRAILING)).claim()
                words.clause.take(r"uses?|using|needs?|has|make sure")
                if reading.edit.get(field) != "wheelchair":
                    reading.set(**{field: meant})
    _cheaper_still(reading)


def _for_one_day(words: Span, pace: str | None, reading: Reading) -> bool:
    """`make day 1 less busy` is a stop less on that day, and leaves the others alone."""
    when = reading.timeline.within(words.statement)
    if reading.plan is None or when.day is None or pace not in ("relaxed", "packed"):
        return False
    when.claim()
    if pace == "relaxed":
        reading.add("removals", StopRef(text="", ordinal=-1, day=when.day))
    else:
        reading.add("wishes", Wish(text="more to see", activity="sightseeing", day=when.day))
    return True


def _cheaper_still(reading: Reading) -> None:
    """A plan that is already thrifty gets cheaper only under a lower budget."""
    is_asked_again = reading.edit.get("spending") == reading.brief.spending == "thrifty"
    if reading.plan and is_asked_again and "budget" not in reading.edit:
        total = reading.plan.total
        budget = Budget(amount=round(total.amount * CHEAPER_STILL), currency=total.currency)
        reading.set(budget=budget)
        reading.notes.append(f"The plan was thrifty already, so its budget is now {budget}.")
