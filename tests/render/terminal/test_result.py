import io

from rich.console import Console

from planner_cli.domain.notes import Notice
from planner_cli.domain.result import Result
from planner_cli.render.json import result_document
from planner_cli.render.terminal.result import result_page
from tests.support.exports import two_days

WARNING = Notice(code="unread_words", message='"zorp" changed nothing.')


def shown(result, **options):
    screen = io.StringIO()
    result_page(result, **options).print_to(Console(file=screen, width=80))
    return screen.getvalue()


def test_an_answer_is_followed_by_its_warnings_and_not_by_the_plan():
    result = Result.showing(two_days(), "At 12:30.").replace(answer_only=True, warnings=(WARNING,))
    assert shown(result) == 'At 12:30.\n\n! "zorp" changed nothing.\n'


def test_a_change_ends_with_what_changed_then_answers_then_warnings():
    result = Result.showing(two_days(), "Two days").replace(
        changes=("Dropped the casino.",), answers=("Yes, **all** ages.",), warnings=(WARNING,)
    )
    assert shown(result).endswith(
        'What changed\n  • Dropped the casino.\n\nYes, **all** ages.\n\n! "zorp" changed nothing.\n'
    )
    assert result_document(result)["answers"] == ["Yes, **all** ages."]
