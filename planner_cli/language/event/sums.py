"""Money: the budget, changes to it, and the prices that suppliers have quoted."""

from decimal import Decimal
from functools import cache
from itertools import chain

from planner_cli.data.events.tables import costs
from planner_cli.domain.event_edits import QuoteNote, Sum
from planner_cli.domain.text import fold
from planner_cli.errors import InputError
from planner_cli.language.event.reading import Reading
from planner_cli.language.reader import money, values
from planner_cli.language.reader.day_names import MONTH, NO_UNIT
from planner_cli.language.reader.message import Message, Span
from planner_cli.language.reader.numbers import SMALL, count_in
from planner_cli.language.reader.vocabulary import Lexicon

SMALLEST_BARE_PRICE = 20
"""With no currency beside it, a smaller number is likelier an hour."""
_SMALL_WORD = (
    r"the|our|my|and|but|for|from|is|are|has|have|will|just|an?|we|i|that|in|at|on|with|of"
)
_NAME = rf"(?P<subject>(?:(?!(?:{_SMALL_WORD})\b)[^\W\d][\w']*\b ?){{1,3}})"
_FOR = rf"(?:for|from|on) (?:the |our |an? )?{_NAME}"
_SOFTENER = r"(?: (?:us|me|about|around|only|just|now|at|a price of))*"
_QUOTED = (
    r"quoted|quotes|charges?|costs?|comes? to|came (?:in at|to)"
    r"|(?:quote|price|fee|cost)(?: is| was| of|:)?"
)
_IS = r"is|are|was|be|wants?|said|asks?|:|="
_NO_SUPPLIER = r"it|this|event|total|budget|everything|all|thing|should|must|can|to|tickets?"
_UP, _DOWN = r"raise|increase|add|bump|up", r"cut|reduce|lower|trim|decrease|drop|take"
_BUDGET = r"(?:the |our |my )?budget"
_THRIFTY = (
    r"(?:a bit |much )?cheaper|cheap(?:ly|est)?|less expensive|(?:low|tight|small) budget|low cost"
    r"|on a (?:budget(?! of| \d)|shoestring)|save money|too expensive"
    rf"|(?:{_DOWN}) (?:the )?(?:costs?|budget)"
)


@cache
def cost_words() -> Lexicon:
    return Lexicon({key: ", ".join(words) for key, words in costs().words.items()}, plurals=True)


def sum_of(found: money.Sum) -> Sum:
    budget = found.budget
    currency = budget.currency if found.has_unit else None
    return Sum(amount=budget.amount, currency=currency, per_guest=budget.per_person)


def read_flagged_budget(text: str, country: str | None) -> Sum:
    """The value of `--budget`."""
    values.read_budget(text, country=country)  # Refuses what is no sum, or not above zero.
    return sum_of(next(money.find_sums(Message(text), country, bare=True)))


def read_quotes(reading: Reading) -> None:
    for found in money.find_sums(reading.message, reading.country, bare=True):
        is_price = found.has_unit or found.span.after(rf"{NO_UNIT}(?! ?{MONTH}\b)")
        if not is_price or not (quoted := _quoted_for(found)):
            continue
        words, subject = quoted
        if found.budget.amount < 0:
            raise InputError(
                f'A price of "{found.span.text}" is below zero.', "Give the sum that you will pay."
            )
        words.claim()
        reading.add("quotes", QuoteNote(subject=_supplier(subject, reading), price=sum_of(found)))
    for hit in reading.message.find_all(rf"{_NAME}(?:is|are|will be) free(?: of charge)?"):
        if cost_words().find(hit.part("subject")):
            hit.claim()
            free = Sum(amount=Decimal(0))
            reading.add("quotes", QuoteNote(subject=hit["subject"].strip(), price=free))


def read_budget(reading: Reading) -> None:
    message = reading.message
    if message.take(rf"no budget(?: limit)?|unlimited budget|(?:remove|forget|ignore) {_BUDGET}"):
        reading.set(no_budget=True)
    elif not (reading.plan and _read_change(reading)):
        _read_total(reading)
    if message.take(_THRIFTY) and "budget" not in reading.edit:
        reading.set(thrifty=True)


def _quoted_for(found: money.Sum) -> tuple[Span, str] | None:
    """The words that make a sum a supplier's price, and whose price it is."""
    span = found.span
    purpose = span.after(_FOR)
    is_cost = purpose and cost_words().find(purpose.part("subject"))
    lead = span.before(rf"(?:quote|price) {_FOR}(?:{_IS}|of|{_QUOTED})?{_SOFTENER}")
    lead = lead or span.before(rf"{_NAME}(?:(?:has|have|will|just) )*(?:{_QUOTED}){_SOFTENER}")
    is_sizeable = found.has_unit or found.budget.amount >= SMALLEST_BARE_PRICE
    weak = span.before(rf"{_NAME}(?:will )?(?:{_IS}){_SOFTENER}") if is_sizeable else None
    lead = lead or (weak if weak and cost_words().find(weak.part("subject")) else None)
    paid = span.before(r"(?:(?:got|have) )?(?:an? )?(?:quoted?|paid|paying|pay)(?: of| us)?")
    if purpose and (
        paid or (is_cost and (lead or (is_sizeable and not span.clause.says("budget"))))
    ):
        is_event = not (paid or lead) and purpose.says("dinner|lunch|meal|buffet")
        words = (lead or paid or span).through(purpose)
        return None if is_event else (words, purpose["subject"].strip())
    if lead and not lead.part("subject").says(_NO_SUPPLIER):
        return lead.through(span), lead["subject"].strip()
    return None


def _supplier(subject: str, reading: Reading) -> str:
    """A price from `Hermitage`, or from `they`, is the venue's."""
    venues = reading.plan.venues[:1] if reading.plan else ()
    is_venue = any(set(fold(subject).split()) <= set(fold(each.name).split()) for each in venues)
    return "venue" if is_venue or subject == "they" else subject


def _read_change(reading: Reading) -> bool:
    message = reading.message
    if hit := message.take(rf"(?P<verb>double|halve) {_BUDGET}|cut {_BUDGET} in half"):
        reading.set(budget_factor=Decimal("2" if hit["verb"] == "double" else "0.5"))
        return True
    order = rf"(?:(?P<up>{_UP})|{_DOWN}) (?:{_BUDGET}|(?:the )?costs?) by"
    if hit := message.take(rf"{order} (?P<share>{SMALL}) ?(?:%|per ?cent)"):
        share = Decimal(count_in(hit["share"])) / 100
        reading.set(budget_factor=1 + share if hit["up"] else 1 - share)
        return True
    for found in money.find_sums(message, reading.country, bare=True):
        tail = found.span.after(rf"(?:more )?(?:to|off|from|in) {_BUDGET}")
        lead = found.span.before(order) or (tail and found.span.before(rf"(?P<up>add)|{_DOWN}"))
        if lead:
            lead.through(tail or found.span).claim()
            amount = found.budget.amount * (1 if lead["up"] else -1)
            reading.set(extra_budget=sum_of(found).replace(amount=amount))
            return True
    return False


def _read_total(reading: Reading) -> None:
    message, country = reading.message, reading.country
    # `20 lakh` and `0 budget` are money, although no currency says so.
    bare = money.find_sums(message, country, bare=True)
    telling = (
        each
        for each in bare
        if each.span.says(r"la(?:kh|c)s?|crores?") or each.span.after("budget")
    )
    sums = chain(money.find_sums(message, country), telling)
    found = next((each for each in sums if not _is_a_count(each, reading)), None)
    if found is None:
        return
    money.check_budget(found)
    found.span.with_before(rf"(?:{_UP}|{_DOWN}|set) (?:{_BUDGET}|it) (?:down |up )?to").claim()
    reading.set(budget=sum_of(found))
    if found.note and reading.city and (found.has_unit or not reading.brief.budget):
        reading.notes.append(found.note)


def _is_a_count(found: money.Sum, reading: Reading) -> bool:
    """`A festival for 10k`, `a 5k run`."""
    if found.has_unit or found.budget.per_person or reading.plan:
        return False
    is_a_crowd = found.span.before("for") and "guests" not in reading.edit
    return bool(is_a_crowd or found.span.after(r"(?:\w+ )?(?:run|race|walk)"))
