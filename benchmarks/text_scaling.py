"""Shows that reading time grows in line with size, for real layouts and for hostile ones.

Usage: python benchmarks/text_scaling.py [KIB]
Each input is read at KIB (default 200) and at four times that. Linear growth gives a ratio near 4, quadratic near 16.
"""

import io
import sys
import time
from collections.abc import Callable
from itertools import count

from podlife_kit.core.kube.schema import Object
from podlife_kit.core.readers import text
from podlife_kit.core.readers.files.limits import UnreadableError
from podlife_kit.core.readers.objects import yaml_stream
from podlife_kit.core.readers.objects.json_stream import JsonStream

WORST_RATIO = 8
NOISE_S = 0.05
HEADER = "NAME  READY  STATUS  RESTARTS  AGE\n"
DESCRIBE = (
    "Name: web-#\nNamespace: shop\nNode: n1/\nStart Time: Mon, 06 May 2024 10:00:00 +0000\nStatus: Running\n"
    "Containers:\n  app:\n    Image: web\n    State: Running\n    Restart Count: 0\n"
    "Events:\n  Normal  Scheduled  5m  default-scheduler  Successfully assigned shop/web-# to n1\n\n"
)
POD_JSON = '{"kind":"Pod","metadata":{"name":"web-#"},"status":{"phase":"Running"}}'
POD_YAML = "- kind: Pod\n  metadata:\n    name: web-#\n  status:\n    phase: Running\n"


def read_text(content: str) -> None:
    text.read([(0, content)], None)


def read_json(content: str) -> None:
    for _ in JsonStream(io.BytesIO(content.encode()), Object, lambda value: [], lambda problem: None):
        pass


def read_yaml(content: str) -> None:
    for chunk, is_last in yaml_stream.chunks(io.BytesIO(content.encode())):
        yaml_stream.parse(chunk, is_last)


# The reader, the start of the input, and the piece that is repeated with a running number for each #.
INPUTS: dict[str, tuple[Callable[[str], None], str, str]] = {
    "pod table": (read_text, HEADER, "web-#  1/1  Running  0  5m\n"),
    "watch of one pod": (read_text, HEADER, "web-0  1/1  Running  #  #s\n"),
    "interrupted watch": (read_text, "$ kubectl get po -w\n", "web-#  1/1  Running  0  5m\nand then\n"),
    "repeated listings": (read_text, "", HEADER + "web-0  1/1  Running  #  #s\nweb-#-x2rkm  0/1  Pending  0  1s\n"),
    "event table": (read_text, "", "#s  Warning  BackOff  pod/web-#  Back-off restarting failed container\n"),
    "nameless events": (read_text, "", "Warning  BackOff  #s  kubelet  Back-off restarting failed container\n"),
    "describes": (read_text, "", DESCRIBE),
    "one pod described often": (read_text, "", DESCRIBE.replace("#", "0")),
    "unindented YAML": (read_text, "", "apiVersion: v1\nkind: Pod\nmetadata:\nname: web-#\nstatus:\nphase: Running\n"),
    "prose": (read_text, "", "The pod number # never came back, and nobody knows why.\n"),
    "one line of rows": (read_text, HEADER.strip(), " web-# 1/1 Running 0 5m"),
    "one line of describes": (read_text, "", DESCRIBE.replace("\n", " ")),
    "one line of commands": (read_text, "", "kubectl -n x -o "),
    "one word": (read_text, "", "a-"),
    "one line of digits": (read_text, '"', "1 1/1 "),
    "one line of spaces": (read_text, "x", " "),
    "one line of brackets": (read_text, "", "[{"),
    "opening braces": (read_text, "", "{\nword\n"),
    "blank lines in a table": (read_text, "", HEADER + "\n" * 50),
    "JSON list on one line": (read_json, '{"items":[', POD_JSON + ","),
    "JSON lines, all broken": (read_json, "", POD_JSON[:-9] + "\n"),
    "JSON string without end": (read_json, '{"a":"', "word "),
    "YAML list": (read_yaml, "items:\n", POD_YAML),
    "YAML on one line": (read_yaml, "kind: Pod\nmessage: ", "word "),
}


def seconds(read: Callable[[str], None], start: str, piece: str, size: int) -> float:
    parts, length, numbers = [start], 0, count()
    while length < size:
        parts.append(piece.replace("#", str(next(numbers))))
        length += len(parts[-1])
    content, began = "".join(parts), time.process_time()
    try:
        read(content)
    except UnreadableError as refusal:
        print(f"  refused: {refusal}", file=sys.stderr)
    return time.process_time() - began


def main() -> int:
    size = int(sys.argv[1] if sys.argv[1:] else 200) << 10
    read_text(DESCRIBE)  # imports the parsers
    print(f"{'input':26}{'1x, s':>8}{'4x, s':>8}{'ratio':>7}{'MiB/s':>8}")
    too_slow = []
    for name, (read, start, piece) in INPUTS.items():
        small, large = (max(seconds(read, start, piece, size * times), 1e-4) for times in (1, 4))
        print(f"{name:26}{small:8.2f}{large:8.2f}{large / small:7.1f}{4 * size / large / 2**20:8.1f}", flush=True)
        if large > NOISE_S and large / small > WORST_RATIO:
            too_slow.append(name)
    print(f"Worse than linear: {', '.join(too_slow) or 'none'}")
    return int(bool(too_slow))


if __name__ == "__main__":
    sys.exit(main())
