"""The rules of evidence, held against real clusters whose data is trimmed, padded, reordered and repeated."""

import copy
import gzip
import json
import random
from functools import cache

import polars as pl
import pytest

import podlife_kit as pk
from tests.helpers import builders as b
from tests.helpers.corpus import TESTS, result_of, serious

CLUSTERS = TESTS / "clusters"
TROUBLED = {
    "incidents": [
        "alder",
        "cedar",
        "dogwood",
        "elm",
        "fir",
        "ginkgo",
        "hazel",
        "ivy",
        "maple",
        "nutmeg",
        "oak",
        "quince",
    ],
    "corners": ["budget", "class", "cron", "daemon", "gate", "limits", "sidecar", "sidecar-hook"],
    "failures": ["catalog", "ledger", "noisy", "tight"],
}
PLACES = [(cluster, namespace) for cluster, namespaces in TROUBLED.items() for namespace in namespaces]
POD_FIELDS = (
    *("status", "spec", "status.conditions", "status.containerStatuses", "status.initContainerStatuses"),
    *("status.phase", "status.startTime", "spec.containers", "metadata.creationTimestamp", "metadata.ownerReferences"),
)


@cache
def snapshot(cluster, namespace):
    files = sorted((CLUSTERS / cluster / "snapshot").glob("*.json.gz"))
    objects = [one for file in files for one in json.loads(gzip.decompress(file.read_bytes()))["items"]]
    now = pk.load(files).clock.now
    return [one for one in objects if one["metadata"].get("namespace", namespace) == namespace], now


@pytest.fixture
def judge(tmp_path):
    def judge(now, *dumps):
        paths = [tmp_path / f"{n}.json" for n, _ in enumerate(dumps)]
        for path, objects in zip(paths, dumps, strict=True):
            path.write_text(json.dumps(b.listing(*objects)))
        return pk.check(pk.load(paths, now=now))

    return judge


def without(one, field):
    one = inner = copy.deepcopy(one)
    *parents, last = field.split(".")
    for parent in parents:
        inner = inner.get(parent, {})
    inner.pop(last, None)
    return one


def newly_clear(richer, poorer, among=("found",)):
    return [name for name, verdict in richer.verdicts.items() if verdict in among and poorer.verdicts[name] == "clear"]


def gist(result):
    return result.verdicts, {finding.id: (finding.cause, finding.severity, finding.metrics) for finding in result}


@pytest.mark.parametrize(("cluster", "namespace"), PLACES)
def test_more_data_hides_nothing(judge, cluster, namespace):
    objects, now = snapshot(cluster, namespace)
    field = random.Random(namespace).choice(POD_FIELDS)
    trimmed = [without(one, field) for one in objects if one["kind"] == "Pod"]
    unrelated = [b.event("Service/other", "Updated", 0, namespace=namespace), b.pod("other", namespace="elsewhere")]
    whole = judge(now, objects)
    assert serious(whole)
    assert newly_clear(whole, judge(now, objects, trimmed)) == [], field
    assert newly_clear(whole, judge(now, objects, unrelated)) == []


@pytest.mark.parametrize(("cluster", "namespace"), PLACES)
def test_less_data_clears_nothing(judge, cluster, namespace):
    objects, now = snapshot(cluster, namespace)
    whole, chance = judge(now, objects), random.Random(namespace)
    for field in chance.sample(POD_FIELDS, 2):
        poorer = judge(now, [without(one, field) if one["kind"] == "Pod" else one for one in objects])
        assert newly_clear(whole, poorer, ("found", "unknown")) == [], field
    for kind in ("Pod", "Event", chance.choice(sorted({one["kind"] for one in objects}))):
        poorer = judge(now, [one for one in objects if one["kind"] != kind])
        assert newly_clear(whole, poorer, ("found", "unknown")) == [], kind


@pytest.mark.parametrize("column", ["READY", "STATUS", "RESTARTS", "AGE"])
@pytest.mark.parametrize(
    "row", ["0/1 CrashLoopBackOff 9 25m", "0/1 ImagePullBackOff 0 25m", "1/1 Running 40 25m", "0/1 Running 0 25m"]
)
def test_a_dropped_column_clears_nothing(column, row):
    cells = dict(zip(("NAME", "READY", "STATUS", "RESTARTS", "AGE"), ["web-0", *row.split()], strict=True))

    def judged(cells):
        lines = ("".join(f"{one:20}" for one in line) for line in (cells, cells.values()))
        return pk.check(pk.read_text("\n".join(lines)))

    assert newly_clear(judged(cells), judged(without(cells, column)), ("found", "unknown")) == []


@pytest.mark.parametrize("cluster", TROUBLED)
def test_order_and_copies_change_nothing(cluster, tmp_path):
    files = sorted((CLUSTERS / cluster).glob("*/*.gz"))
    again = [tmp_path / f"{n}-{file.name}" for n, file in enumerate(files)]
    for file, twin in zip(files, again, strict=True):
        twin.write_bytes(file.read_bytes())
    shuffled = random.Random(cluster).sample(files, len(files))
    assert gist(result_of(*shuffled)) == gist(result_of(*files))
    assert gist(result_of(*files, *again)) == gist(result_of(*files))


@pytest.mark.parametrize(
    ("cluster", "poorer"),
    [
        *(("incidents", form) for form in ("text", "snapshot/events.json.gz", "snapshot/pods.json.gz", "audit.log.gz")),
        *(("incidents", f"text/{name}.txt.gz") for name in ("get-pods", "get-events", "describe-pods")),
        *(("failures", f"snapshot/{name}.gz") for name in ("events-k8s-io.json", "describe-pods.txt")),
        *((cluster, form) for cluster in ("incidents", "failures") for form in ("snapshot", "watch/pods.json.gz")),
        *(("corners", form) for form in ("snapshot", "text", "text/get-all.txt.gz", "text/describe-pods.txt.gz")),
    ],
)
def test_a_poorer_form_is_never_clear_where_a_richer_one_finds(cluster, poorer):
    richer = result_of(CLUSTERS / cluster / ("watch" if poorer.startswith(("snapshot", "watch/")) else "snapshot"))
    result = result_of(CLUSTERS / cluster / poorer)
    # What the richer form cannot explain, the poorer may show as plain trouble, and the other way round.
    missed = [
        finding.id
        for finding in serious(richer)
        if finding.check != "unexplained"
        and (rows := result.rows(finding.check).filter(subject=finding.subject)).height
        and rows["holds"].eq_missing(False).all()
    ]
    assert (missed, set(newly_clear(richer, result)) - {"unexplained"}) == ([], set())


def test_rows_that_decide_nothing_are_unknown():
    def rows(capture):
        return capture.lives.select("namespace", "subject", holds=pl.lit(None))

    check = pk.Check(name="unsure", rows=rows, summary="")
    assert pk.check(pk.load("example:churn"), "unsure", plugins=[check]).verdicts == {"unsure": "unknown"}
