"""Reading and changing the lasting facts, without running a turn."""

from planner_cli.domain.facts import Fact
from planner_cli.domain.text import fold, join_words, one_line
from planner_cli.errors import InputError
from planner_cli.language.facts import as_statements, revise_facts, states_a_fact
from planner_cli.memory.storage import open_storage
from planner_cli.settings import Settings
from planner_cli.sources.gazetteer import PackagedGazetteer


def list_facts(settings: Settings) -> tuple[Fact, ...]:
    """List every lasting fact."""
    with open_storage(settings.data_dir, create=False) as storage:
        return storage.facts.all()


def add_facts(settings: Settings, text: str) -> tuple[Fact, ...]:
    """The facts that the text speaks of, as they now stand."""
    gazetteer = PackagedGazetteer()
    statement = next((each for each in as_statements(text) if states_a_fact(each, gazetteer)), None)
    if statement is None:
        raise InputError(
            f'"{one_line(text)[:80]}" is not something that can be remembered.',
            'Give a name, home city, diet, mobility, units or currency: "my name is Sam", '
            '"I live in Denver", "I\'m vegan", "I use a wheelchair", "I prefer Fahrenheit" '
            'or "my currency is EUR".',
        )
    keys = {fact.key for fact in revise_facts((), statement, gazetteer)}
    with open_storage(settings.data_dir) as storage:
        known = storage.facts.all()
        facts = revise_facts(known, statement, gazetteer)
        for fact in set(known) - set(facts):
            storage.facts.forget(fact.key)
        for fact in set(facts) - set(known):
            storage.facts.remember(fact)
    return tuple(fact for fact in facts if fact.key in keys or fact not in known)


def forget_facts(settings: Settings, key: str) -> tuple[Fact, ...]:
    """Forget the fact with that key or that whole value, or `all`."""
    with open_storage(settings.data_dir, create=False) as storage:
        known = storage.facts.all()
        chosen = tuple(fact for fact in known if fold(key) in ("all", fact.key, fold(fact.value)))
        if not chosen and fold(key) != "all":
            keys = join_words(fact.key for fact in known)
            raise InputError(
                f'Nothing is remembered under "{one_line(key)}".',
                f"The keys in use are {keys}." if known else "Nothing is remembered at all.",
            )
        for fact in chosen:
            storage.facts.forget(fact.key)
    return chosen
