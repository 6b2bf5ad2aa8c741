"""Damaged input may give fewer objects, but never a crash, and the window size never changes what is read."""

import io
import json
import os
import re
from datetime import UTC, datetime
from functools import partial
from unittest.mock import patch

import msgspec
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import podlife_kit as pk
from podlife_kit.core.kube.kinds import KINDS
from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers import text
from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.logs import intervals
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import to_objects
from podlife_kit.core.readers.observed import Observation
from tests.helpers import audit, clouds, describes, fragments, tickets
from tests.helpers.intervals import life

# Set PODLIFE_FUZZ to a number of examples for a longer run.
EXAMPLES = int(os.environ.get("PODLIFE_FUZZ", "100"))
MANY = settings(max_examples=EXAMPLES)
TEXTS = (*tickets.PARTS, tickets.TICKET, describes.POD, *fragments.FORMS.values())
SCRAPS = (
    *("\n", " ", "\t", "\r", "|", ":", "- ", "```", "{", "[", '"', "\\", "\x00", "\x1b[", "\ud800", "²", "٣", "..."),
    *("<none>", "<invalid>", "<unknown>", "999999y", "299y", "9" * 30, "-1", "0/0", "Init:", "ExitCode:", "null"),
    *("0001-01-01T00:00:00Z", "9999-12-31T23:59:59-23:59", "2024-13-45T99:00:00Z", "25:61:00", "10:00:00 ", "&a *a"),
    *("Name: x\n", "Events:\n", "NAME  READY  STATUS\n", "status:\n", "$ kubectl get -n", " 3 times in the last"),
    *("Mon May  6 10:00:00 UTC 2024\n", "kubectl get po -w -o custom-columns=A:.status.phase\n", "DELETED "),
)
AWKWARD = st.sampled_from(["}", '},\n{"kind":', "\n- ", "\n---\n", "\nitems:", '"', "\\", "é☃", "]", "\nkind: List"])


@st.composite
def damaged(draw, originals):
    words = re.split(r"(\s+)", draw(st.sampled_from(originals)))
    for _ in range(draw(st.integers(1, 8))):
        start = draw(st.integers(0, len(words)))
        end = start + draw(st.sampled_from([0, 1, 1, 2, 9, 60]))
        words[start:end] = draw(
            st.sampled_from([[], words[start:end] * 2]) | st.lists(st.sampled_from(SCRAPS), max_size=3)
        )
    return "".join(words)


def as_bytes(content: str) -> bytes:
    return content.encode(errors="replace")


def names(objects: list[Object]) -> list[str]:
    nested = (names(one.items) if one.items is not None else [one.metadata.name] for one in objects if one != Object())
    return [name for inner in nested for name in inner]


def from_json(content: bytes, window: int) -> tuple[list[Object], list[str]]:
    problems: list[str] = []
    with patch.object(limits, "WINDOW_BYTES", window):
        values = JsonStream(io.BytesIO(content), Object, partial(to_objects, complain=problems.append), problems.append)
        return [one for batch in values for one in batch], problems


def from_yaml(content: bytes, window: int) -> tuple[list[Object], list[str]]:
    with patch.object(limits, "WINDOW_BYTES", window):
        parts = [yaml_stream.parse(*chunk) for chunk in yaml_stream.chunks(io.BytesIO(content))]
    return [one for part in parts for one in part.objects], [problem for part in parts for problem in part.problems]


def pods_saying(messages: list[str]) -> list[dict]:
    return [
        {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": f"p{number}"}, "status": {"message": message}}
        for number, message in enumerate(messages)
    ]


@MANY
@given(st.lists(damaged(TEXTS) | st.text(max_size=80), min_size=1, max_size=3), st.booleans())
def test_damaged_text(contents, knows_now):
    reading = text.read(list(enumerate(contents)), datetime(2024, 5, 6, tzinfo=UTC) if knows_now else None)
    assert isinstance(text.has_kubectl_text(contents[0]), bool)
    for found in msgspec.json.decode(msgspec.json.encode(reading.objects), type=list[Observation]):
        assert found.object.kind in KINDS
        assert found.seen.tzinfo
        assert found.object.kind == "Event" or found.object.metadata.name


@settings(max_examples=EXAMPLES // 5)
@given(damaged(TEXTS))
def test_damaged_text_is_checked_or_refused(content):
    try:
        capture = pk.read_text(as_bytes(content).decode())
    except pk.PodlifeError:
        return
    assert set(pk.check(capture).verdicts.values()) <= {"found", "clear", "unknown"}


@MANY
@given(st.lists(AWKWARD, min_size=1, max_size=30), st.integers(400, 2000), st.sampled_from([None, 2, 4]))
def test_windows_do_not_change_what_is_read(messages, window, indent):
    pods = pods_saying(messages)
    listing = {"apiVersion": "v1", "items": pods, "kind": "List"}
    for read, content in (
        (from_json, json.dumps(listing, indent=indent)),
        (from_json, "\n".join(json.dumps(pod, indent=indent) for pod in pods)),
        (from_yaml, yaml.safe_dump(listing)),
        (from_yaml, yaml.safe_dump_all(pods)),
    ):
        objects, problems = read(content.encode(), window)
        assert (names(objects), problems) == ([f"p{number}" for number in range(len(pods))], [])


@MANY
@given(st.floats(0.2, 0.9), st.integers(400, 4000))
def test_a_list_cut_short_gives_its_whole_objects_and_says_so(share, window):
    listing = {"apiVersion": "v1", "items": pods_saying(["fine"] * 30), "kind": "List"}
    for read, whole in ((from_json, json.dumps(listing, indent=4)), (from_yaml, yaml.safe_dump(listing))):
        content = whole[: int(len(whole) * share)]
        objects, problems = read(content.encode(), window)
        count = len(names(objects))
        assert names(objects) == [f"p{number}" for number in range(count)]
        assert content.count("fine") - 1 <= count <= content.count("fine")
        assert any("cut short" in problem for problem in problems)


@MANY
@given(damaged([fragments.JSON * 3, fragments.FORMS["yaml list"]]), st.integers(200, 2000))
def test_damaged_dumps(content, window):
    for read in (from_json, from_yaml):
        assert all(isinstance(one, Object) for one in read(as_bytes(content), window)[0])


LOGS = (
    "\n".join(audit.call(0, verb, "ada", "web", responseObject=audit.pod()) for verb in ("create", "delete")),
    clouds.plain(one for one in clouds.under(clouds.managed) if one["objectRef"].get("name") == "evicted"),
    *(json.dumps({"items": life(generation)}, indent=1) for generation in (1, 3)),
)


@MANY
@given(damaged(LOGS))
def test_damaged_logs(content):
    batches = intervals.read(io.BytesIO(as_bytes(content)), lambda problem: None)
    pods, _, _ = audit.read(as_bytes(content).decode(errors="replace"))
    assert all(one.object.kind in KINDS for batch in batches for one in batch)
    assert all(one.metadata.name for one in pods)
