"""Rearranging a plan: `swap the zoo for a sauna`, `move Ateneum to day 2`."""

from itertools import pairwise

from planner_cli.domain.brief import Wish
from planner_cli.domain.edits import Move, StopRef, Swap
from planner_cli.language.reader.message import Span
from planner_cli.language.reader.reading import Reading
from planner_cli.language.reader.slots import When
from planner_cli.language.reader.things import Thing
from planner_cli.language.reader.times import read_minutes

MORE_TIME_MINUTES = 30
USUAL_HOUR = 14
_SWAP = r"swap(?: out)?|replace|switch(?: out)?|change|exchange|trade|substitute"
_INSTEAD_OF = r"instead of|rather than|in place of"
_ELSE = r"(?:some(?:thing|where|place)|anything) (?:else|different)|(?:a )?different|another"
_INDOORS = r"(?:some(?:thing|where)|anything) (?:indoors?|inside|dry|covered)"
_MOVE = r"move|put|shift|push|reschedule|switch|change"
_TIME_THERE = r"(?P<way>more|less|extra) time|(?P<way2>longer|shorter)|shorten|extend"


def read_swaps(reading: Reading) -> None:
    if not reading.revises:
        return
    for sentence in reading.message.sentences():
        for cue in sentence.find_all(_INSTEAD_OF):
            before, after = cue.statement.until(cue), cue.statement.beyond(cue)
            _swap(after, before if reading.things(before) else sentence.beyond(cue), cue, reading)
        for cue in sentence.find_all(_SWAP):
            rest = cue.statement.beyond(cue)
            first = next((thing.span for thing in reading.things(rest)), cue)
            joint = rest.beyond(first).find("for|with|to|and|by")
            if not _swap_days(rest, cue, reading) and not reading.timeline.pieces(
                _tail(rest, joint)
            ):
                _swap(rest.until(joint) if joint else rest, _tail(rest, joint), cue, reading)
        for statement in sentence.statements():
            other = statement.find(rf"(?:{_ELSE})(?: (?:restaurant|place|spot))?")
            if other and any(thing.meal for thing in reading.things(statement)):
                _swap(statement, other, other, reading)


def read_moves(reading: Reading) -> None:
    if not reading.revises:
        return
    for statement in reading.message.statements():
        for part in _parts(statement, reading):
            if part.says(r"add|drop|remove|skip|cancel|no|not|\w+n'?t"):
                continue
            cue, longer = part.find(_MOVE), part.find(_TIME_THERE)
            for words in filter(None, (cue, longer)):
                words.claim()
            things = [each for each in reading.things(part) if _is_planned(each, cue, reading)]
            if not (things and _move(things, part, longer, reading)) and longer:
                longer.release()


def _parts(statement: Span, reading: Reading) -> list[Span]:
    """`move the zoo to day 1 and the park to day 2` is two moves."""
    times = (piece.spans[0] for piece in reading.timeline.pieces(statement))
    joints = [joint for time in times if (joint := time.after("and"))]
    edges = [statement.until(statement), *joints, statement.beyond(statement)]
    return [left.gap_to(right) for left, right in pairwise(edges)]


def _tail(rest: Span, joint: Span | None) -> Span:
    return rest.beyond(joint or rest)


def _swap(old: Span, new: Span, cue: Span, reading: Reading) -> None:
    anything_else, indoors = new.take(_ELSE), new.take(_INDOORS)
    cue.claim()
    stops = reading.things(old)[:1]
    when = reading.timeline.within(old)
    if not stops and not (when.day and when.part):
        for words in filter(None, (cue, anything_else, indoors)):
            words.release()
        return
    when.claim()
    stop = stops[0].take_stop(when) if stops else StopRef(text="", day=when.day, part=when.part)
    wanted = next(iter(reading.things(new)), None)
    replacement = Wish(text=indoors.text, activity="culture") if indoors else None
    if wanted and wanted.sort == "cuisine":
        reading.add("cuisines", wanted.key)
    elif wanted:
        replacement = wanted.as_wish()
    if wanted:
        wanted.span.claim()
    reading.add("swaps", Swap(stop=stop, replacement=replacement))


def _swap_days(rest: Span, cue: Span, reading: Reading) -> bool:
    """`swap day 1 and day 2`."""
    pieces = [piece for piece in reading.timeline.pieces(rest) if piece.day]
    if len(pieces) != 2 or reading.things(rest):
        return False
    for source, target in (pieces, pieces[::-1]):
        source.claim()
        everything = StopRef(text="", day=source.day, every=True)
        reading.add("moves", Move(stop=everything, day=target.day))
    cue.claim()
    return True


def _is_planned(thing: Thing, cue: Span | None, reading: Reading) -> bool:
    """`the zoo on day 2` moves a stop; `a zoo on day 2` asks for one."""
    if thing.sort == "cuisine" or thing.span.before("an?|another|some|more"):
        return False
    if reading.stops_like(thing):
        return bool(cue) or thing.is_definite
    return bool(cue) and not thing.is_named and thing.is_definite


def _move(things: list[Thing], part: Span, longer: Span | None, reading: Reading) -> bool:
    to = part.beyond(things[-1].span).find("to")
    source = reading.timeline.within(part.until(to)) if to else When()
    target = reading.timeline.within(part.beyond(to) if to else part)
    minutes = read_minutes(part)
    extra = 0
    if longer or (minutes and part.says("more|extra|less")):
        shorter = part.says("less|shorter|shorten")
        minutes, extra = None, (minutes or MORE_TIME_MINUTES) * (-1 if shorter else 1)
    if not (target or minutes or extra):
        return False
    source.claim()
    target.claim()
    start = target.start(USUAL_HOUR)
    for thing in things:
        move = Move(
            stop=thing.take_stop(source),
            day=target.day,
            part=None if start else target.part,
            start=start,
            minutes=minutes,
            extra_minutes=extra,
        )
        reading.add("moves", move)
    return True
