"""Picks a kubelet's lines on pods out of its log, and takes their fields. klog's text of any age, and its JSON."""

from collections.abc import Iterator

import polars as pl

from podlife_kit.core.readers.files.streams import Readable

_CHUNK_BYTES = 16 << 20
_TEXT = r'"((?:[^"\\]|\\.)*)'  # the closing quote may have been cut off
_CONTAINER = r'containerName="([^"]+)"|\):([\w-]+)" failed|Container "([^"]+)"|Container\\*" for \\*"([\w-]+)'
_ID = r'(?:containerID=|Data"?[:=]|Killing container )"?(?:[\w-]+://)?([0-9a-f]{12,})'
_SOURCE = r'source="(\w+)"|, "(\w+)"\)'
# For each message: how it starts since 1.21 and before, and its fields.
MESSAGES: dict[str, tuple[tuple[str, ...], dict[str, str]]] = {
    "boot": (("Started kubelet",), {}),
    "add": (("SyncLoop ADD", "SyncLoop (ADD"), {"what": _SOURCE}),
    "delete": (("SyncLoop DELETE", "SyncLoop (DELETE"), {"what": _SOURCE}),
    "remove": (("SyncLoop REMOVE", "SyncLoop (REMOVE"), {"what": _SOURCE}),
    "refusal": (("Pod admission denied",), {"what": r'reason="([\w./-]+)"', "text": f"message={_TEXT}"}),
    "sandbox": (("sandbox for pod",), {}),
    "change": (("SyncLoop (PLEG): ",), {"what": r"\b(ContainerStarted|ContainerDied)\b", "id": _ID}),
    "exit": (("Generic (PLEG): container finished",), {"id": _ID, "what": r"exitCode=(-?\d{1,9})"}),
    "running": (
        ("Observed pod startup duration",),
        {"what": r'podCreationTimestamp="([^"]+)"', "stated": r'watchObservedRunningTime="([^"]+)"'},
    ),
    "probe": (("SyncLoop (probe)",), {"what": r'probe="(\w+)"', "text": r'status="([\w ]*)"'}),
    "failure": (
        ("Probe failed", 'ess probe for "', 'Startup probe for "'),
        {
            "what": r'probeType="?(\w+)|(\w+) probe for "[^"]*" failed',
            "container": _CONTAINER,
            "text": rf"output={_TEXT}| failed \(\w+\): (.*)",
        },
    ),
    "probe kill": (
        ("Message for Container of pod", ") of pod "),
        {"container": _CONTAINER, "text": r"(Container \S+ failed \w+ probe[^\"]*)"},
    ),
    "stop": (
        ("Killing container with a grace period", 'Killing container "'),
        {"container": _CONTAINER, "id": _ID, "what": r"gracePeriod=(\d{1,9})|(\d{1,9}) second grace"},
    ),
    "hook": (
        ("PreStop hook failed", "PreStop hook not completed"),
        {"container": _CONTAINER, "text": f"err={_TEXT}|(not completed in grace period)"},
    ),
    "error": (("Error syncing pod",), {"container": _CONTAINER, "text": rf"err={_TEXT}|, skipping: (.*)"}),
    "eviction": (("is evicted successfully",), {}),
}
_MESSAGE_OF = {start: message for message, (starts, _) in MESSAGES.items() for start in starts}
_ANY_MESSAGE = "|".join(map(pl.escape_regex, _MESSAGE_OF))
_FIELDS = ("what", "text", "container", "id", "stated")
_WALL = r"[IWEF](\d{4} \d\d:\d\d:\d\d\.\d{1,9}) +\d+ "
_POD = r' pod="([a-z0-9-]+/[a-z0-9.-]+)"'
_OLD_POD = r"([a-z0-9][a-z0-9.-]*)_([a-z0-9-]+)\(([0-9a-f-]{32,36})\)"
_UID = r'\b(?:podUID|podID|ID)"?[:=]"?([0-9a-f]{8}-[0-9a-f-]{27}|[0-9a-f]{32}\b)'
_WRAPPER_TIME = r"(\d{4}-\d\d-\d\d[T ][\d:]{8}(?:\.\d+)?(?:Z| ?[+-]\d\d:?\d\d| UTC)|[A-Z][a-z]{2} [ \d]\d [\d:]{8})"
_LINE = pl.col("raw")


def read(stream: Readable) -> Iterator[pl.DataFrame]:
    """A row for each line and pod. The last line that has a time is kept too, with no `message`."""
    held, first_number = b"", 1
    while data := held + (fresh := stream.read(_CHUNK_BYTES)):
        cut = (data.rfind(b"\n") + 1 if len(fresh) == _CHUNK_BYTES else 0) or len(data)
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
    """Takes the columns `line` and `raw`."""
    last = lines.tail(200).filter(_LINE.str.contains(f'{_WALL}|"ts":')).tail(1)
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
        epoch_s=pl.when(epoch > 1e11).then(epoch / 1000).otherwise(epoch),  # seconds in its first releases
        host=before.str.extract(r"(\S+) \S+\[\d+\]:"),
        wrapper=before.str.extract(_WRAPPER_TIME),
    ).filter(pl.col("wall").is_not_null() | pl.col("epoch_s").is_not_null())
    parts = [_with_fields(part.lazy(), message) for (message,), part in rows.group_by("message")]
    return pl.concat(pl.collect_all(parts or [_with_fields(rows.lazy(), None)]))


def _as_text(line: pl.Expr) -> pl.Expr:
    named = line.str.replace_all(r'\{"name":"([^"]+)","namespace":"([^"]+)"\}', '"$2/$1"')
    return named.str.replace_all(r'[{,]"(\w+)":', " $1=")


def _with_fields(rows: pl.LazyFrame, message: str | None) -> pl.LazyFrame:
    patterns = MESSAGES[message][1] if message else {}
    fields = {name: _first_group(patterns[name]) if name in patterns else pl.lit(None, pl.String) for name in _FIELDS}
    rows = rows.with_columns(**fields, pod=_LINE.str.extract(_POD), uid=_LINE.str.extract(_UID), pods=pl.lit(1))
    spelled_out: pl.Expr = pl.when(pl.col("pod").is_null()).then(_LINE)
    if message in ("add", "delete", "remove"):
        listed = _LINE.str.extract(r"pods=(.*)").str.extract_all(r'[a-z0-9-]+/[a-z0-9.-]+[" \]]')
        rows = rows.with_columns(pod=pl.coalesce(listed, _LINE.str.extract_all(_OLD_POD)))
        rows = rows.with_columns(pods=pl.col("pod").list.len().cast(pl.Int32)).explode("pod", empty_as_null=True)
        rows, spelled_out = rows.with_columns(pl.col("pod").str.strip_chars_end('" ]')), pl.col("pod")
    old = spelled_out.str.extract_groups(_OLD_POD).struct
    return rows.select(
        *("line", "message", "wall", "epoch_s", "host", "wrapper", "pods", *_FIELDS),
        pod=pl.coalesce(old["2"] + "/" + old["1"], "pod"),
        uid=pl.coalesce(old["3"], "uid"),
    )


def _first_group(pattern: str) -> pl.Expr:
    return pl.coalesce(_LINE.str.extract_groups(pattern).struct.unnest())
