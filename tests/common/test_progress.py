import sys

import pytest

from podlife_kit.common import progress


@pytest.fixture
def work(monkeypatch):
    """Advances by each amount at its second, on a clock that starts at 0."""

    def work(total, amounts):
        now = 0
        monkeypatch.setattr(progress, "monotonic", lambda: now)
        with progress.progress("Reading", total) as advance:
            for second, amount in amounts.items():
                now = second
                advance(amount)

    return work


@pytest.mark.parametrize("is_terminal", [True, False])
def test_quick_work_shows_nothing(work, capsys, monkeypatch, is_terminal):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    work(100, {0.2: 50, 0.9: 50})
    assert capsys.readouterr() == ("", "")


def test_a_log_gets_a_line_now_and_then(work, capsys):
    work(100, {0.5: 10, 2: 10, 3: 10, 20: 20, 21: 10, 31: 10})
    assert capsys.readouterr() == ("", "Reading 50%\nReading 70%\n")


@pytest.mark.parametrize(("total", "shown"), [(1e7, "Reading  30% "), (None, "Reading 3.00MB")])
def test_a_terminal_gets_a_bar_that_is_wiped_at_the_end(work, capsys, monkeypatch, total, shown):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    work(total, {0.5: 1e6, 2: 2e6})
    _, bar, wiped, _ = capsys.readouterr().err.split("\r")
    assert (bar[: len(shown)], wiped.strip()) == (shown, "")
