import io
import re

from rich.cells import cell_len
from rich.console import Console

from planner_cli.domain.result import Result
from planner_cli.render.terminal.result import result_page
from tests.support.exports import day, stop, trip, two_days

LONG_NAME = "東京国立博物館 and the Very Long Gallery of Things That Go On and On Past the Margin"
COLOUR = re.compile(r"\x1b\[(?:\d+;)*3\d")


def shown(subject, **console):
    result = Result.showing(subject, subject.plan.title).replace(thread="my trip")
    screen = io.StringIO()
    result_page(result).print_to(Console(file=screen, width=80, **console))
    return screen.getvalue()


def test_a_day_is_a_timeline_with_legs_costs_and_the_way_to_continue():
    text = shown(two_days())
    assert "  10:00–11:00 ● Cathedral (Tuomiokirkko)\n" in text
    assert "↓ ~8 min walk, 600 m\n  12:30–13:30 ◆ Lunch at Kämp Café  ~€46\n" in text
    assert "© OpenStreetMap contributors" in text
    assert text.endswith("planner travel -t 'my trip' \"your change\"\n")


def test_a_terminal_wraps_to_its_width_and_a_pipe_does_not():
    wordy = trip(day(stop(LONG_NAME)))
    wrapped = shown(wordy, force_terminal=True, color_system=None)
    assert max(map(cell_len, wrapped.splitlines())) <= 80
    assert LONG_NAME in shown(wordy)
    assert "\x1b" not in shown(wordy)


def test_no_color_is_obeyed(monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert COLOUR.search(shown(two_days(), force_terminal=True, color_system="standard"))
    monkeypatch.setenv("NO_COLOR", "1")
    assert not COLOUR.search(shown(two_days(), force_terminal=True, color_system="standard"))
