from planner_cli.memory import locks
from planner_cli.memory.storage import holding_thread
from tests.support.forks import CONTEXT, Fork

QUESTION = "what can you do?"


def all_at_once(commands):
    start = CONTEXT.Barrier(len(commands))
    forks = [Fork(*command, "--json", prepare=start.wait) for command in commands]
    outcomes = [fork.outcome() for fork in forks]
    assert [outcome.err for outcome in outcomes if outcome.code != 0] == []
    return outcomes


def said_on(planner, thread):
    transcript = planner("threads", "show", thread, "--json").json["transcript"]
    return [line["content"] for line in transcript if line["role"] == "user"]


def test_sixteen_processes_share_a_new_database(planner):
    names = [f"thread {number}" for number in range(16)]
    all_at_once([("chat", QUESTION, "-t", name) for name in names])

    listed = planner("threads", "list", "--json").json["threads"]
    assert {thread["id"]: thread["turns"] for thread in listed} == dict.fromkeys(names, 1)
    assert [said_on(planner, name) for name in names] == [[QUESTION]] * 16


def test_eight_processes_on_one_thread_take_turns(planner):
    messages = [f"one day in Helsinki for {people} people" for people in range(2, 10)]
    outcomes = all_at_once([("travel", message, "-t", "fi") for message in messages])

    versions = [outcome.json["plan"]["version"] for outcome in outcomes]
    assert sorted(versions) == list(range(1, 9))
    assert said_on(planner, "fi") == [
        said for _, said in sorted(zip(versions, messages, strict=True))
    ]
    saved = planner("threads", "show", "fi", "--json").json
    assert saved["plan"] == outcomes[versions.index(8)].json["plan"]


def test_a_second_writer_says_that_it_waits_and_gives_up_at_the_limit(planner, home, monkeypatch):
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0)
    with holding_thread(home, "fi"):
        outcome = planner("chat", QUESTION, "-t", "fi")
    assert outcome.code == 1
    assert 'Waiting for another command that is using thread "fi"' in outcome.err
    assert "Wait for it to finish" in outcome.err
    assert planner("threads", "list", "--json").json["threads"] == []
