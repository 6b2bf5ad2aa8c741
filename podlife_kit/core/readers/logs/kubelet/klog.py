"""Picks a kubelet's lines on pods out of its log, and takes their fields. One line as it has been written:

    I0506 10:00:00.000000  812 kubelet.go:2421] "SyncLoop ADD" source="api" pods=["shop/web-0"]
    I0506 10:00:00.000000  812 kubelet.go:1914] SyncLoop (ADD, "api"): "web-0_shop(UID)"
    {"ts":1714989600000.0,"caller":"kubelet/kubelet.go:2421","msg":"SyncLoop ADD","source":"api","pods":[...]}

The second is from before 1.21. Each gives a row with the `message` "add", the `pod` "shop/web-0" and `what` "api".
"""

from collections.abc import Iterator

import polars as pl

from podlife_kit.core.readers.files.streams import Readable

_CHUNK_BYTES = 16 << 20
_LATEST_EPOCH_S = 1e11  # a larger `ts` is in milliseconds; the first releases with JSON logs wrote seconds
_LAST_LINES = 200  # among so many, one has a time, even if the log ends in a stack trace
_TEXT = r'"((?:[^"\\]|\\.)*)'  # the closing quote may have been cut off
_CONTAINER = (
    r'containerName="([^"]+)"'
    r'|\):([\w-]+)" failed'  # probe for "web-0_shop(UID):app" failed
    r'|Container "([^"]+)"'
    r'|Container\\*" for \\*"([\w-]+)'  # failed to \"StartContainer\" for \"app\"
)
_ID = r'(?:containerID=|Data"?[:=]|Killing container )"?(?:[\w-]+://)?([0-9a-f]{12,})'
_SOURCE = r'source="(\w+)"|, "(\w+)"\)'
# For each message: the words that it is known by, since 1.21 and before, and a pattern for each of its fields.
MESSAGES: dict[str, tuple[tuple[str, ...], dict[str, str]]] = {
    "boot": (("Started kubelet",), {}),
    "add": (("SyncLoop ADD", "SyncLoop (ADD"), {"what": _SOURCE}),
    "delete": (("SyncLoop DELETE", "SyncLoop (DELETE"), {"what": _SOURCE}),
    "remove": (("SyncLoop REMOVE", "SyncLoop (REMOVE"), {"what": _SOURCE}),
    # "Pod admission denied" pod="shop/web-0" reason="OutOfcpu" message="Node didn't have enough resource: cpu"
    "refusal": (("Pod admission denied",), {"what": r'reason="([\w./-]+)"', "text": f"message={_TEXT}"}),
    # "No sandbox for pod can be found. Need to start a new one" pod="shop/web-0"
    "sandbox": (("sandbox for pod",), {}),
    # "SyncLoop (PLEG): event for pod" pod="shop/web-0" event={"ID":"UID","Type":"ContainerDied","Data":"ID"}
    "change": (("SyncLoop (PLEG): ",), {"what": r"\b(ContainerStarted|ContainerDied)\b", "id": _ID}),
    # "Generic (PLEG): container finished" podID="UID" containerID="ID" exitCode=1
    "exit": (("Generic (PLEG): container finished",), {"id": _ID, "what": r"exitCode=(-?\d{1,9})"}),
    # "Observed pod startup duration" pod="shop/web-0" podCreationTimestamp="2024-05-06 10:00:00 +0000 UTC" ...
    "running": (
        ("Observed pod startup duration",),
        {"what": r'podCreationTimestamp="([^"]+)"', "stated": r'watchObservedRunningTime="([^"]+)"'},
    ),
    # "SyncLoop (probe)" probe="readiness" status="ready" pod="shop/web-0"
    "probe": (("SyncLoop (probe)",), {"what": r'probe="(\w+)"', "text": r'status="([\w ]*)"'}),
    # "Probe failed" probeType="Liveness" pod="shop/web-0" containerName="app" probeResult="failure" output="refused"
    # Liveness probe for "web-0_shop(UID):app" failed (failure): refused
    "failure": (
        ("Probe failed", 'ess probe for "', 'Startup probe for "'),
        {
            "what": r'probeType="?(\w+)|(\w+) probe for "[^"]*" failed',
            "container": _CONTAINER,
            "text": rf"output={_TEXT}| failed \(\w+\): (.*)",
        },
    ),
    # "Message for Container of pod" containerName="app" ... containerMessage="Container app failed liveness probe, ..."
    "probe kill": (
        ("Message for Container of pod", ") of pod "),
        {"container": _CONTAINER, "text": r"(Container \S+ failed \w+ probe[^\"]*)"},
    ),
    # "Killing container with a grace period" pod="shop/web-0" containerName="app" gracePeriod=30
    # Killing container "docker://ID" with 30 second grace period
    "stop": (
        ("Killing container with a grace period", 'Killing container "'),
        {"container": _CONTAINER, "id": _ID, "what": r"gracePeriod=(\d{1,9})|(\d{1,9}) second grace"},
    ),
    # "PreStop hook failed" err="command 'drain' exited with 1" pod="shop/web-0" containerName="app"
    "hook": (
        ("PreStop hook failed", "PreStop hook not completed"),
        {"container": _CONTAINER, "text": f"err={_TEXT}|(not completed in grace period)"},
    ),
    # "Error syncing pod, skipping" err="failed to \"StartContainer\" for \"app\" with CrashLoopBackOff: ..."
    "error": (("Error syncing pod",), {"container": _CONTAINER, "text": rf"err={_TEXT}|, skipping: (.*)"}),
    # "Eviction manager: pod is evicted successfully" pod="shop/web-0"
    "eviction": (("is evicted successfully",), {}),
}
_MESSAGE_OF = {start: message for message, (starts, _) in MESSAGES.items() for start in starts}
_ANY_MESSAGE = "|".join(map(pl.escape_regex, _MESSAGE_OF))
_FIELDS = ("what", "text", "container", "id", "stated")
_WALL = r"[IWEF](\d{4} \d\d:\d\d:\d\d\.\d{1,9}) +\d+ "  # I0506 10:00:00.000000  812
_POD = r' pod="([a-z0-9-]+/[a-z0-9.-]+)"'
_OLD_POD = r"([a-z0-9][a-z0-9.-]*)_([a-z0-9-]+)\(([0-9a-f-]{32,36})\)"  # web-0_shop(UID)
_UID = r'\b(?:podUID|podID|ID)"?[:=]"?([0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32}\b)'
# The time that a journal puts before the line: 2024-05-06T10:00:00+0000, or May  6 10:00:00.
_WRAPPER_TIME = r"(\d{4}-\d\d-\d\d[T ][\d:]{8}(?:\.\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC)|[A-Z][a-z]{2} [ \d]\d [\d:]{8})"
_LINE = pl.col("raw")


def read(stream: Readable) -> Iterator[pl.DataFrame]:
    """A row for each line and pod. The last line that has a time is kept too, with no `message`."""
    held, first_number = b"", 1
    while data := held + (fresh := stream.read(_CHUNK_BYTES)):
        is_last = len(fresh) != _CHUNK_BYTES
        cut = len(data) if is_last or b"\n" not in data else data.rfind(b"\n") + 1
        whole, held = data[:cut], data[cut:]
        lines = pl.read_csv(
            whole,
            schema={"raw": pl.String},
            has_header=False,
            separator="\x1f",  # no line has it
            quote_char=None,
            encoding="utf8-lossy",
            truncate_ragged_lines=True,
        ).with_row_index("line", first_number)
        first_number += lines.height
        yield parse(lines)


def parse(lines: pl.DataFrame) -> pl.DataFrame:
    """The same rows, from a frame with the columns `line` (its number) and `raw`."""
    last = lines.tail(_LAST_LINES).filter(_LINE.str.contains(f'{_WALL}|"ts":')).tail(1)
    chosen = pl.concat([lines.filter(_LINE.str.contains(_ANY_MESSAGE)), last]).unique("line", maintain_order=True)
    if chosen.select(_LINE.str.contains('"ts":', literal=True).any()).item():
        chosen = chosen.with_columns(raw=pl.when(_LINE.str.contains('"ts":')).then(_as_text(_LINE)).otherwise(_LINE))
    rows = chosen.with_columns(
        message=_LINE.str.extract(_ANY_MESSAGE, 0).replace_strict(_MESSAGE_OF, default=None),
        at=_LINE.str.find(_WALL),
    )
    before = _LINE.str.head(pl.col("at"))
    epoch = pl.when(pl.col("at").is_null()).then(_LINE).str.extract(r" ts=([\d.e+]+)").cast(pl.Float64, strict=False)
    rows = rows.with_columns(
        wall=_LINE.str.extract(_WALL),
        epoch_s=pl.when(epoch > _LATEST_EPOCH_S).then(epoch / 1000).otherwise(epoch),
        host=before.str.extract(r"(\S+) \S+\[\d+\]:"),
        wrapper=before.str.extract(_WRAPPER_TIME),
    ).filter(pl.col("wall").is_not_null() | pl.col("epoch_s").is_not_null())
    parts = [_with_fields(part.lazy(), message) for (message,), part in rows.group_by("message")]
    return pl.concat(pl.collect_all(parts or [_with_fields(rows.lazy(), None)]))


def _as_text(line: pl.Expr) -> pl.Expr:
    """Respells a JSON line, so that the same patterns fit: `"source":"api"` becomes `source="api"`."""
    named = line.str.replace_all(r'\{"name":"([^"]+)","namespace":"([^"]+)"\}', '"$2/$1"')
    return named.str.replace_all(r'[{,]"(\w+)":', " $1=")


def _with_fields(rows: pl.LazyFrame, message: str | None) -> pl.LazyFrame:
    patterns = MESSAGES[message][1] if message else {}
    fields = {name: _first_group(patterns[name]) if name in patterns else pl.lit(None, pl.String) for name in _FIELDS}
    rows = rows.with_columns(**fields, pod=_LINE.str.extract(_POD), uid=_LINE.str.extract(_UID), pods=pl.lit(1))
    in_old_spelling: pl.Expr = pl.when(pl.col("pod").is_null()).then(_LINE)
    if message in ("add", "delete", "remove"):  # these list several pods, and each gets a row
        listed = _LINE.str.extract(r"pods=(.*)").str.extract_all(r'[a-z0-9-]+/[a-z0-9.-]+[" \]]')
        rows = rows.with_columns(pod=pl.coalesce(listed, _LINE.str.extract_all(_OLD_POD)))
        rows = rows.with_columns(pods=pl.col("pod").list.len().cast(pl.Int32)).explode("pod", empty_as_null=True)
        rows, in_old_spelling = rows.with_columns(pl.col("pod").str.strip_chars_end('" ]')), pl.col("pod")
    old = in_old_spelling.str.extract_groups(_OLD_POD).struct
    return rows.select(
        *("line", "message", "wall", "epoch_s", "host", "wrapper", "pods", *_FIELDS),
        pod=pl.coalesce(old["2"] + "/" + old["1"], "pod"),
        uid=pl.coalesce(old["3"], "uid"),
    )


def _first_group(pattern: str) -> pl.Expr:
    """What the one alternative of the pattern that matched has captured."""
    return pl.coalesce(_LINE.str.extract_groups(pattern).struct.unnest())
