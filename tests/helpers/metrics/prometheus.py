"""A real Prometheus on a loopback port, and a way to put samples into it."""

import re
import struct
import subprocess
import tempfile
import time
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

import urllib3

_STALE = struct.pack("<Q", 0x7FF0000000000002)  # the mark that a series has ended


@contextmanager
def serving(data, *flags):
    """Yields its URL."""
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "log").open("w") as log:
        Path(scratch, "empty.yml").touch()
        command = ["prometheus", f"--config.file={scratch}/empty.yml", f"--storage.tsdb.path={data}", *flags]
        command += ["--web.listen-address=127.0.0.1:0", "--storage.tsdb.retention.time=100y"]
        with subprocess.Popen([*command, "--web.enable-remote-write-receiver"], stderr=log) as process:
            try:
                while "ready to receive" not in (said := Path(log.name).read_text()) or "Listening on" not in said:
                    assert process.poll() is None, said
                    time.sleep(0.05)
                yield "http://" + re.search(r'"Listening on" address=(\S+)', said)[1]
            finally:
                process.terminate()


def write(url, all_series):
    """Each series is its labels, and runs of (value, range of seconds). Sent as protobuf in one snappy literal."""
    body = b"".join(
        _field(1, b"".join([*map(_label, sorted(labels.items())), *(_samples(*run) for run in runs)]))
        for labels, runs in all_series
    )
    packed = _varint(len(body)) + b"\xfc" + struct.pack("<I", len(body) - 1) + body
    answer = urllib3.request("POST", f"{url}/api/v1/write", body=packed, timeout=300)
    assert answer.status == 204, answer.data


def as_runs(samples, step_s):
    """Of a series in a query's answer, for `write`."""
    times = {int(at): float(value) for at, value in samples}
    times = {at + step_s: None for at in times} | times
    return [(times[at], range(at, at + 1)) for at in sorted(times)]


@lru_cache(4096)
def _label(pair):
    return _field(1, _field(1, pair[0].encode()) + _field(2, pair[1].encode()))


@lru_cache(4096)
def _samples(value, seconds):
    packed = _STALE if value is None else struct.pack("<d", value)
    return b"".join(_field(2, b"\x09" + packed + b"\x10" + _varint(1000 * at)) for at in seconds)


def _field(number, content):
    return bytes([number << 3 | 2]) + _varint(len(content)) + content


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
