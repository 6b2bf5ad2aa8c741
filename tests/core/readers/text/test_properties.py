"""How evidence is ordered, split, repeated or saved must not change what is found in it."""

import gzip
import json
import re
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import podlife_kit as pk
from tests.helpers import builders as b
from tests.helpers import tickets
from tests.helpers.dumps import JSON, OBJECTS, YAML

FEW = settings(max_examples=8)
RFC_3339, RFC_1123 = "%Y-%m-%dT%H:%M:%SZ", "%a, %d %b %Y %H:%M:%S +0000"
DATES = {RFC_3339: r"\d{4}-\d\d-\d\dT[\d:]{8}Z", RFC_1123: r"\w{3}, \d\d \w{3} \d{4} [\d:]{8} \+0000"}


def findings(*contents: str | bytes, suffix: str = ".txt") -> list[tuple]:
    with tempfile.TemporaryDirectory() as folder:
        for number, content in enumerate(contents):
            Path(folder, f"{number}{suffix}").write_bytes(content.encode() if isinstance(content, str) else content)
        result = pk.check(pk.load(folder))
    found = [
        (one.check, one.severity, one.subject, [*one.pods], dict(one.metrics), one.start, one.end) for one in result
    ]
    return sorted(found, key=lambda one: one[:3])


@pytest.fixture(scope="module")
def in_dump():
    found = findings(JSON)
    assert {"churn", "stuck-terminating"} <= {one[0] for one in found}
    return found


@pytest.fixture(scope="module")
def in_ticket():
    found = findings(tickets.TICKET)
    assert {one[0] for one in found if one[1] != "info"} >= tickets.CHECKS_THAT_FIRE
    return found


def moved(content: str, by: timedelta) -> str:
    for style, pattern in DATES.items():
        parse = lambda text, style=style: datetime.strptime(text, style)  # noqa: E731, DTZ007
        content = re.sub(
            pattern, lambda found, parse=parse, style=style: (parse(found[0]) + by).strftime(style), content
        )
    return content


@FEW
@given(st.permutations(OBJECTS), st.integers(1, 4), st.booleans())
def test_a_dump_shuffled_split_and_repeated(in_dump, objects, files, repeat):
    parts = [json.dumps(b.listing(*objects[start::files])) for start in range(files)]
    assert findings(*parts, *parts[:repeat]) == in_dump


@FEW
@given(st.permutations(tickets.PARTS), st.integers(1, 6), st.integers(0, 6))
def test_a_ticket_shuffled_split_and_repeated(in_ticket, parts, files, repeats):
    contents = ["".join(parts[start::files]) for start in range(files)]
    for found, expected in zip(findings(*contents, *contents[:repeats]), in_ticket, strict=True):
        # YAML in a file of its own is a dump, which is known to hold only until its own latest time.
        compared = slice(-1 if found[2] == "Pod/nap" else None)
        assert found[compared] == expected[compared]


@pytest.mark.parametrize(
    "content",
    [
        YAML,
        yaml.safe_dump_all(OBJECTS),
        json.dumps(OBJECTS),
        "\n".join(map(json.dumps, OBJECTS)),
        "".join(json.dumps(one, indent=4) for one in OBJECTS),
    ],
    ids=["yaml list", "yaml documents", "bare array", "json lines", "concatenated"],
)
def test_a_dump_in_another_format(in_dump, content):
    assert findings(content) == in_dump


SAVED = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "prompt and warning": lambda text: f"[me@lab ~]$ kubectl get all -o wide\nWarning: v1 is deprecated\n{text}",
    "prompt below": lambda text: f"{text}\n[me@lab ~]$ ",
    "fenced": lambda text: f"Here it is:\n```\n{text}\n```\nThanks.\n",
    "trailing blanks": lambda text: text.replace("\n", "  \n"),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("way", SAVED)
def test_files_as_people_save_them(in_dump, in_ticket, way):
    assert findings(SAVED[way](JSON), suffix="") == in_dump
    assert findings(SAVED[way](YAML), suffix=".txt") == in_dump
    assert findings(SAVED[way](tickets.TICKET), suffix=".json") == in_ticket


@settings(max_examples=3)
@given(st.integers(-(10**8), 10**8))
def test_moving_all_times_moves_only_the_times(in_dump, in_ticket, seconds):
    by = timedelta(seconds=seconds)
    for content, before in ((JSON, in_dump), (tickets.TICKET, in_ticket)):
        assert findings(moved(content, by)) == [
            (*one[:-2], *(time and time + by for time in one[-2:])) for one in before
        ]
