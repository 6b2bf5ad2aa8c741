import gzip
import json
from functools import cache
from pathlib import Path
from zlib import crc32

import podlife_kit as pk

HISTORY = Path(__file__).parents[2] / "clusters" / "history"
SAVED = HISTORY / "prometheus-query.json.gz"
SPAN = {"since": "2026-12-25T16:11:30Z", "until": "2026-12-25T16:20:05Z"}
FIRST_SCRAPE, STEP_S = 1798215092.984, 15
MILESTONES = ["created", "scheduled", "started", "ready", "deletion_requested", "finished", "gone"]


@cache
def staged_series():
    return json.loads(gzip.decompress(SAVED.read_bytes()))["data"]["result"]


def answer(series, **more):
    return {"status": "success", "data": {"resultType": "matrix", "result": series}, **more}


def found(capture):
    return {(one.check, one.namespace, one.subject) for one in pk.check(capture) if one.severity != "info"}


def lives(capture):
    return capture.lives.select("uid", "subject", "node", "phase", "restarts", *MILESTONES).sort("uid").rows()


def changed(labels=lambda labels: labels, time=lambda time: time):
    """Either function drops what it gives None for."""
    return [
        {"metric": new, "values": values}
        for series in staged_series()
        if (new := labels(series["metric"]))
        if (values := [[moved, value] for at, value in series["values"] if (moved := time(at))])
    ]


def scrape(time):
    return round((time - FIRST_SCRAPE) / STEP_S)


def living(capture):
    return {name for name, gone in capture.lives.select("name", "gone").rows() if not gone}


def another_cluster(**renamed):
    """The staged cluster's twin, with pods of its own. The values of the given labels get the given suffixes."""
    suffixes = {"uid": "-twin"} | renamed
    return changed(lambda labels: {key: value + suffixes.get(key, "") for key, value in labels.items()})


def in_shards(labels, key="instance", salt=0):
    kind = labels["__name__"].split("_")[1]
    name = labels.get("job_name" if kind == "job" else kind, "")
    return labels | {key: str(crc32(f"{salt}{name}".encode()) >> 8 & 1)}
