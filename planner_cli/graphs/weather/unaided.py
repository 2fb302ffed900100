"""What can be said, with no model and no look-up, to a message that is not about the weather."""

from planner_cli.domain.facts import Fact
from planner_cli.graphs.context import Context
from planner_cli.graphs.state import ThreadState, messages_of, turn_of
from planner_cli.graphs.weather.notes import Ask
from planner_cli.language.chat.recall import facts_asked_for
from planner_cli.language.chat.replies import HOW_TO_EXPORT, NOTED, from_memory, pleasantry
from planner_cli.language.facts import facts_to_forget, revise_facts, without_facts
from planner_cli.language.grammar.chat import intents_of, is_only_pleasantry


def with_plain_reply(ask: Ask, state: ThreadState, context: Context) -> Ask:
    """The request with the reply to give if no model does."""
    turn, gazetteer = turn_of(state), context.sources.gazetteer
    earlier = [message.text for message in messages_of(state) if message.role == "user"]
    facts: tuple[Fact, ...] = context.facts
    if not turn.use_memory:
        for said in (*earlier, turn.message):
            facts = revise_facts(facts, said, gazetteer)
    if facts_to_forget(turn.message):
        done = "Done. I no longer keep that." if turn.use_memory else "Memory is off for this run."
        return ask.replace(plain_reply=done, model_is_done=True)
    if "export" in intents_of(turn.message) and state.get("head"):
        return ask.replace(plain_reply=HOW_TO_EXPORT, model_is_done=True)
    if reply := from_memory(turn.message, facts, earlier):
        asked = facts_asked_for(turn.message)
        recalled = [fact.value for fact in facts if fact.key == "name" and fact.key in asked]
        return ask.replace(plain_reply=reply, recalled=recalled, is_small_talk=bool(asked))
    rest = without_facts(turn.message, gazetteer)
    if is_only_pleasantry(rest) or context.learned:
        reply = pleasantry(rest, facts, context.learned)
        # "Yes, please" may accept a model's offer to look something up or to plan.
        is_small_talk = is_only_pleasantry(rest) and "assent" not in intents_of(rest)
        return ask.replace(plain_reply=reply, is_small_talk=is_small_talk)
    if "tell" in intents_of(turn.message) and "?" not in turn.message and not context.model:
        return ask.replace(plain_reply=NOTED)
    return ask
