"""Kubelet logs. Their lines wait until every file is read, since one file may date another or continue it."""

from datetime import datetime, timedelta
from operator import attrgetter

import polars as pl

from podlife_kit.core.readers import restoring
from podlife_kit.core.readers.files.streams import Stream
from podlife_kit.core.readers.logs.kubelet import klog, klog_times, pods
from podlife_kit.core.readers.observations import Observations

_REPEATING = ("failure", "error")
_OF_A_NAMED_POD = ("refusal", "failure", "hook", "error", "eviction", "change", "delete", "remove")
_TROUBLE = ("refusal", "failure", "probe kill", "hook", "error", "eviction", "delete")
_UNDATED = "is a kubelet's log that states no year or zone"
_MOMENT = timedelta(milliseconds=1)


class KubeletLogs:
    def __init__(self, observations: Observations) -> None:
        self._observations = observations
        self._rows: dict[int, pl.DataFrame] = {}
        self._calendars: dict[int, klog_times.Calendar | None] = {}

    def read(self, file: int, stream: Stream, paste: bytes | None) -> None:
        source, head = self._observations.files[file], stream.peek(4096).decode(errors="replace")
        if paste is None:
            rows = pl.concat(klog.read(stream))
        else:
            text = restoring.restore(paste.decode(errors="replace"))
            lines = [f"{stamp} {line}" if stamp else line for stamp, line in zip(text.stamps, text.lines, strict=True)]
            rows = klog.parse(pl.DataFrame({"line": text.numbers, "raw": lines}, {"line": pl.UInt32, "raw": pl.String}))
            if text.guessed_at:
                self._observations.lose(source.name, restoring.GUESSED, text.guessed_at)
        rows = rows.sort("line").with_columns(file=pl.lit(file))
        cut = rows.filter(pl.col("message").is_in(_OF_A_NAMED_POD), pl.col("pod").is_null(), pl.col("uid").is_null())
        if cut.height:
            reason = f"is cut off before its pod's name ({cut.height:,} of the kubelet's lines are)"
            self._observations.lose(source.name, reason, cut["line"][0])
        if rows.drop_nulls(["message", "pod"]).height:
            self._rows[file], self._calendars[file] = rows.drop("stated", "wrapper"), klog_times.stated(rows, head)
        else:
            source.complaint = "is a log with none of the kubelet's lines on pods that are read. Most need its -v=2."

    def date(self, births: pl.DataFrame | None) -> datetime | None:
        """Returns when the dated logs end. A log that nothing else dates goes by another of the same cluster."""
        for file, rows in self._rows.items():
            if births is not None and not self._calendars[file]:
                self._calendars[file] = klog_times.by_births(rows, births)
        shared = next(filter(None, self._calendars.values()), None)
        for file, rows in self._rows.items():
            calendar = self._calendars[file] or shared
            exact = (pl.col("epoch_s") * 1e6).cast(pl.Int64, strict=False).cast(pl.Datetime("us", "UTC"))
            self._rows[file] = rows.with_columns(time=pl.coalesce(exact, calendar.times() if calendar else None))
        ends = (rows.select(pl.max("time")).item() for rows in self._rows.values())
        return max(filter(None, ends), default=None)

    def finish(self, undated_end: datetime | None, without_namespace: set[str]) -> None:
        """Logs that `date` could not date are made to end at `undated_end`, or left out."""
        dated = [rows for rows in self._rows.values() if rows["time"].count()]
        undated = [rows for rows in self._rows.values() if not rows["time"].count() and rows["wall"].count()]
        if undated and undated_end:
            rows = pl.concat(undated)
            times = klog_times.any_year(rows).times()
            dated.append(rows.with_columns(time=pl.lit(undated_end - _MOMENT) - (times.max() - times)))
        for rows in undated if not undated_end else ():
            note = self._observations.lose if rows["message"].is_in(_TROUBLE).any() else self._observations.skip
            name = self._observations.files[rows["file"][0]].name
            note(name, f"{_UNDATED}, so it was left out. Save it with `journalctl -o short-iso`, or name it alone.")
        if dated:
            lines = map(pods.PodLine._make, _in_order(pl.concat(dated)).iter_rows())
            found = pods.follow(lines, without_namespace)
            self._observations.take(sorted(found, key=attrgetter("file")))


def _in_order(rows: pl.DataFrame) -> pl.DataFrame:
    """A line that two files hold counts once, and one that repeats becomes one row."""
    lines = rows.lazy().drop_nulls(["time", "message"]).sort("time", "file", "line")
    lines = lines.unique(
        ["time", "message", "pod", "uid", "id", "what", "container"], keep="first", maintain_order=True
    )
    alone = pl.when(~pl.col("message").is_in(_REPEATING)).then(pl.int_range(pl.len()))
    return (
        lines.group_by("message", "pod", "uid", "what", "text", "container", alone.alias("alone"), maintain_order=True)
        .agg(pl.first("file", "line", "time", "host", "pods", "id"), last=pl.last("time"), repeats=pl.len())
        .select(pods.PodLine._fields)
        .collect()
    )
