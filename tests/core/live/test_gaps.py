"""Which trouble is a gap, on a clock that the test sets."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest

from podlife_kit.core.live import gaps

START = datetime(2020, 3, 3, 10, tzinfo=UTC)


@pytest.mark.parametrize(
    ("failures_s", "resumed_s", "missed_changes", "expected"),
    [
        pytest.param([50], 52, False, [], id="a quiet watch is cut"),
        pytest.param([50], 52, True, [(0, 52)], id="a stalled watch is cut"),
        pytest.param([1], 2, True, [], id="a busy watch resumes at once"),
        pytest.param([50, 51, 59], 60, False, [(50, 60)], id="an outage"),
        pytest.param(
            [5, 20, 40, 60, 75], 80, True, [(0, 20), (20, 40), (40, 60), (60, 75), (75, 80)], id="a long outage"
        ),
    ],
)
def test_where_a_gap_starts(monkeypatch, failures_s, resumed_s, missed_changes, expected):
    now_s, written = 0, []
    monkeypatch.setattr(gaps, "datetime", SimpleNamespace(now=lambda _: START + timedelta(seconds=now_s)))

    def write(_, since, **fields):
        written.append(((datetime.fromisoformat(since) - START).seconds, now_s))

    of_pods = gaps.Gaps("Pod", SimpleNamespace(write=write))
    for failure_s in failures_s:
        now_s = failure_s
        of_pods.begin("no answer")
    now_s = resumed_s
    of_pods.end(missed_changes=missed_changes)
    assert written == expected
