import io
import json

import pytest

from podlife_kit.core.readers.files import limits
from podlife_kit.core.readers.objects import json_stream
from podlife_kit.core.readers.objects.json_stream import JsonStream

ITEM = {"a": [True, None, -1.5e-30, {"a": 1}, {"a": 2}], "text": 'é😀 "quoted" \\ },{"a": \n}'}
LAYOUTS = [{}, {"indent": 2}, {"indent": 0}, {"separators": (",", ":")}, {"ensure_ascii": False}]


@pytest.fixture(autouse=True, params=[8, 1 << 15])
def first_look(request, monkeypatch):
    monkeypatch.setattr(json_stream, "_FIRST_LOOK_BYTES", request.param)


def read(content):
    problems = []
    items = [item for batch in JsonStream(io.BytesIO(content), dict, list, problems.append) for item in batch]
    return items, [problem.partition(" at ")[0] for problem in problems]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_cut_at_any_byte_is_told_from_damage(layout):
    content = json.dumps([ITEM] * 2, **layout).encode()
    ends = [len(json.dumps([ITEM] * count, **layout).encode().rstrip(b"\n]")) for count in (1, 2)]
    for cut in range(8, len(content)):
        assert read(content[:cut]) == ([ITEM] * sum(end <= cut for end in ends), ["is cut short"]), cut


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_window_may_end_at_any_byte(layout, monkeypatch):
    content = json.dumps([ITEM] * 6, **layout).encode()
    for window in range(60, 300):
        monkeypatch.setattr(limits, "WINDOW_BYTES", window)
        assert read(content) == ([ITEM] * 6, []), window


@pytest.mark.parametrize("damaged", [b'{"a": "unclosed', b'{"a": [1, 2}', b'{"a": tru}', b'{"a": {"b": 1'])
def test_a_damaged_line_loses_only_itself(damaged):
    line = json.dumps(ITEM).encode()
    assert read(b"\n".join([line, damaged, line])) == ([ITEM] * 2, ["has broken JSON"])


def test_a_number_of_any_length_is_measured():
    assert read(b'[{"a": ' + b"9" * 5000 + b'}, {"b": 1}]')[0][-1] == {"b": 1}
