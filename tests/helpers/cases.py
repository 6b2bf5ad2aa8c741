"""Inputs that several test modules share."""

import gzip
import json
import re

from podlife_kit.common.shipped import example_path
from tests.helpers import builders as b

MARKUP = "</script><img src=//x.invalid onerror=window.hit=1>$a$'\"{{7*7}}<!--"


def write(path, *objects):
    path.write_text(json.dumps(b.listing(*objects)), encoding="utf-8")
    return str(path)


def healthy():
    pods = [b.pod(f"web-{n}", owner="StatefulSet/web", created=n, ready=2 + n) for n in range(3)]
    said = {"Scheduled": "Successfully assigned", "Started": "Started container app"}
    events = [b.event(f"web-{n}", reason, n + 1, message) for n in range(3) for reason, message in said.items()]
    return [*pods, b.node("node-a"), *events]


def write_hostile(path):
    """Markup goes into the names of pods, a node and a namespace, and into every message."""
    text = gzip.decompress(example_path("failures").read_bytes()).decode()
    quoted = json.dumps(MARKUP)[1:-1]
    for name in ("partner-index", "portal", "crasher", "indexer", "filler", "warmup", "node-2", "noisy"):
        text = text.replace(name, f"{name[:2]}{quoted}{name[2:]}")
    text = re.sub(r'("message": ?"(?:[^"\\]|\\.)*)"', lambda found: f'{found[1]} {quoted}\\u001b[2J"', text)
    path.write_text(text, encoding="utf-8")
    return path
