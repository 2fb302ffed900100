"""The researcher and the critique researcher: web searches, side by side."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from langgraph.runtime import Runtime

from planner_cli.domain.notes import Source, Sourced, WebPage
from planner_cli.domain.text import count_of, fold
from planner_cli.graphs.context import Context
from planner_cli.graphs.event.state import (
    EventState,
    Research,
    carried_over,
    draft_of,
    research_of,
    resolved_event,
)
from planner_cli.planning.event.research import research_queries, without_duplicates
from planner_cli.sources.sourced import joined, optional
from planner_cli.sources.web_search import TAVILY

SEARCHES_AT_ONCE = 3
PAGES_PER_SEARCH = 2
EDITORS_TOPIC = "Editor's question"


def researcher(state: EventState, runtime: Runtime[Context]) -> EventState:
    """Search the web for the event's topics, unless earlier research still applies."""
    context, previous = runtime.context, carried_over(state)
    if previous and previous.plan.research:
        research = Research(kept=previous.plan.research, sources=_search_credit(previous.sources))
        context.progress.done("Researcher: the earlier research still applies")
    else:
        queries = research_queries(resolved_event(state, context))
        research = _searched(Research(), list(queries.items()), "Researcher", context)
    return {"event_research": research.dump()}


def critique_researcher(state: EventState, runtime: Runtime[Context]) -> EventState:
    """Run the searches that the editor asked for."""
    research = research_of(state)
    queries = [
        (EDITORS_TOPIC, query)
        for query in draft_of(state).queries
        if fold(query) not in research.asked
    ]
    research = _searched(research, queries, "Critique researcher", runtime.context)
    return {"event_research": research.dump()}


def _search_credit(sources: Sequence[Source]) -> list[Source]:
    return [source for source in sources if source.url == TAVILY.source.url]


def _searched(
    research: Research, queries: Sequence[tuple[str, str]], role: str, context: Context
) -> Research:
    """`queries` are pairs of a topic and the words to search for."""
    with ThreadPoolExecutor(SEARCHES_AT_ONCE) as pool:
        answers = list(pool.map(lambda query: _search(query[0], query[1], context), queries))
    found = joined(None, [Sourced(None, research.sources, research.warnings), *answers])
    pages = without_duplicates(
        [*research.pages, *(page for each in answers for page in each.value)]
    )
    if new := len(pages) - len(research.pages):
        outcome = f"{count_of(new, 'page')} from {count_of(len(queries), 'search', 'searches')}"
    elif queries:
        outcome = "offline, so no web research" if context.sources.is_offline else "nothing found"
    else:
        outcome = "nothing to look up"
    context.progress.done(f"{role}: {outcome}")
    return research.replace(
        pages=pages,
        asked=(*research.asked, *(fold(query) for _, query in queries)),
        sources=found.sources,
        warnings=found.warnings,
    )


def _search(topic: str, query: str, context: Context) -> Sourced[tuple[WebPage, ...]]:
    found = optional(
        lambda: context.sources.search(query, PAGES_PER_SEARCH), (), "Some research is missing."
    )
    context.progress.detail(f'Search for "{query}": {count_of(len(found.value), "page")}')
    return joined(tuple(page.replace(about=topic) for page in found.value), [found])
