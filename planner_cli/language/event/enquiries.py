"""Questions about the plan: `when is lunch?`, `how many toilets do we need?`."""

from typing import Literal

from planner_cli.domain.event_edits import EventEnquiry
from planner_cli.language.reader.message import Span

About = Literal["when", "where", "cost", "quantity", "tasks"]

_SUBJECT = r"(?: (?:the|our|a))?(?: (?P<subject>[^\W\d][\w' &]*?))??"
_TAIL = (
    r"(?: (?:do|does|will|should|would|are|is) (?:we|i|it|there)(?: \w+){0,2}"
    r"| are (?:needed|coming)| going to cost| cost| start| begin| end| finish| be| in total)*"
)
_WHICH_VENUE = r"(?:which|what)(?:'s| is)?(?: the)? venue(?: is it)?"
_QUESTIONS: dict[About, str] = {
    "tasks": r"what(?:'s| is| do| should)?(?: i| we)?(?: still)?(?: need to| have to| left to)?"
    r" (?:do|due|late|next|overdue)(?: next| first| now)?",
    "when": rf"(?:when|what time)(?:'s| is| are| does| do| will){_SUBJECT}{_TAIL}",
    "where": rf"where(?:'s| is| will| are)[\w ]*|{_WHICH_VENUE}",
    "cost": rf"how much (?:is|are|does|do|will|for){_SUBJECT}{_TAIL}"
    rf"|what (?:does|do|will){_SUBJECT.replace('subject', 'priced')} cost"
    r"|what(?:'s| is) the (?:total(?: cost)?|cost|budget)(?: per (?:head|guest|person))?",
    "quantity": rf"how (?:many|much){_SUBJECT}{_TAIL}",
}
_THE_WHOLE = r"it|this|that|event|everything|all|it all|total|whole thing|guests|people"


def read_enquiry(message: Span) -> EventEnquiry | None:
    for about, question in _QUESTIONS.items():
        if hit := message.matches(rf"(?:(?:and|so|ok|okay),? )?(?:{question}) ?[?.!]*"):
            group = "priced" if hit["priced"] else "subject"
            is_whole = not hit[group] or hit.part(group).matches(_THE_WHOLE)
            return EventEnquiry(about=about, subject="" if is_whole else hit[group])
    return None
