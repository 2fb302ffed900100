"""Whether something is wanted or not: `we don't like churches but love parks`."""

from planner_cli.language.reader.message import Span
from planner_cli.language.reader.vocabulary import content_words

REACH = 200
"""In characters, how far back a cue can stand."""
REMOVAL = (
    r"drop|remove|skip(?:ping)?|cancel|delete|cut(?: out)?|lose|ditch|scrap|forget(?: about)?"
    r"|take out|leave out|get rid of|exclude|omit|scratch|nix"
)
_NOT = r"(?:not|never|\w+n'?t|dont|cant|cannot|wont)"
AGAINST = (
    rf"{REMOVAL}|no(?: more)?|none|nothing|without|avoid(?:ing)?|hates?|dislikes?|detest|loathe"
    r"|(?:sick|tired|bored) (?:of|with)|enough|too many|fewer|less|instead of|rather than"
    r"|(?:any|every)thing but|stay away from|steer clear of|(?:already|have"
    r"|'ve) (?:seen|been to|done)"
    rf"|(?:afraid|scared) of|allergic to|{_NOT}(?: (?:really|very|much|that|so|a|big|huge|too|be))*"
    r"(?: (?:like|want|need|enjoy|into|keen on|fans? of|interested in|care (?:for|about)|stand|do"
    r"|include|add|bother with)(?: to (?:see|visit|do|go to))?)?"
)
FOR = (
    rf"{_NOT}(?: (?:want|like) to)? (?:miss|mind|forget|skip|wait)|not only|no matter|nothing but"
    r"|adores?|loves?|likes?|enjoys?|wants?|prefer|add|include|including|more|into|keen on|fans? of"
    r"|interested in|just|only|must|need|yes|with|plus|keep|lots of|plenty of|focus on|rather"
)
EXCEPT = r"except(?: for)?|apart from|other than"
_AFTERWARDS = (
    r"(?:are|is)(?:n'?t| not)(?: really)? (?:our|my|for|needed|necessary|wanted)(?: thing| us| me)?"
    r"|(?:are|is) (?:so |too |a bit )?(?:boring|out|dull|overrated|closed|shut"
    r"|sold out)|bores? (?:me|us)"
    r"|out(?= ?$|[,.])"
)
_CUE = rf"(?P<for>{FOR})|(?P<except>{EXCEPT})|{AGAINST}"


def denial_of(words: Span) -> Span | None:
    """The words that say that this is not wanted, if any do. Read before anything is claimed."""
    if verdict := words.after(_AFTERWARDS):
        return verdict
    scope = _scope(words)
    denial = None
    for cue in scope.find_all(_CUE):
        if cue["except"]:
            denial = None if denial else cue
        elif not cue["for"]:
            denial = cue
        elif not (denial and _is_governed(denial, cue)):
            denial = None
    return denial


def _is_governed(denial: Span, cue: Span) -> bool:
    """In `not keen on anything with churches`, the later cue does not undo the first."""
    gap = denial.gap_to(cue)
    return (
        not content_words(gap) and not gap.says("and|,") and cue.lower in ("with", "more", "into")
    )


def _scope(words: Span) -> Span:
    """Its own statement, and the earlier ones too when it ends a list: `no zoos, bars or clubs`."""
    start = words.statement
    sentence = words.sentence
    while start.start > max(sentence.start, words.start - REACH) and not start.says("but"):
        previous = Span(words.message, start.start - 1, start.start - 1).statement
        rest_of_list = sentence.beyond(previous)
        ending = rest_of_list.find(rf"or|nor|and|{_CUE}")
        is_listed = ending is not None and (
            ending.lower in ("or", "nor") or (ending.lower == "and" and not previous.says("no"))
        )
        if not is_listed or previous.start >= start.start or previous.gap_to(start).lower != ",":
            break
        start = previous
    return Span(words.message, max(start.start, words.start - REACH), words.start)
