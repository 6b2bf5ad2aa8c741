"""Words and escapes that every output shares."""

import re
from collections.abc import Iterable
from datetime import timedelta

import polars as pl

from podlife_kit.common.units import counted, duration
from podlife_kit.core.capture.changes.rows import in_words
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import pod_states
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Change, Evidence, Finding, LastWords, Metric
from podlife_kit.core.readers.observations import Gap, Skipped

# Control characters move a terminal's cursor or break XML; the others reorder text or cannot be encoded.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_COMMAND = re.compile(r"`((?:kubectl|podlife|crictl|oc) [^`]*|now)`")
_MAX_KINDS = 6
_MANY_RESTARTS = 3
_SAME_OUTAGE = timedelta(seconds=5)


def printable(text: object) -> str:
    """One line, in which anything that a terminal would obey is spelled out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], " ".join(re.split(r"[\t\n]+", str(text))))


def split_commands(step: str) -> list[tuple[str, bool]]:
    """The pieces of a next step, and whether each is a command."""
    return [(piece, bool(index % 2)) for index, piece in enumerate(_COMMAND.split(step)) if piece]


def describe_capture(capture: Capture) -> str:
    clock, counts = capture.clock, capture.counts
    past = counts["pods"] - counts["pod_objects"]
    pods = counted(counts["pods"], "pod") + (f" ({past:,} known only from events or logs)" if past else "")
    sizes = f"{pods}, {counted(counts['events'], 'event')} and {counted(counts['nodes'], 'node')}"
    if not clock.dated:
        return f"{sizes}. The source gives ages and no date."
    when = clock.now.strftime("%Y-%m-%d %H:%M:%S UTC")
    how = {"observed": "", "inferred": " or later", "assumed": " (assumed)"}[clock.how]
    history = (clock.now - clock.start).total_seconds()
    return f"{sizes}, captured {when}{how}{f', reaching back {duration(history)}' if history >= 1 else ''}."


def describe_origin(capture: Capture) -> str | None:
    """Says so where the data is rebuilt or emulated."""
    return "; ".join(f"{label}: {value}" for label, value in capture.origin.items()) or None


def origin_note(capture: Capture) -> str | None:
    """A chart gets copied out of its page, so it carries the label itself."""
    if "rebuilt" in capture.origin:
        return "Rebuilt from a bug report; not a real capture."
    if "arm" in capture.origin:
        is_emulated = "emulated" in capture.origin.get("controller", "")
        return f"Staged on a real Kubernetes{', with an emulated controller' if is_emulated else ''}."
    return "Staged on a real Kubernetes." if "captured" in capture.origin else None


def describe_skip(skip: Skipped) -> str:
    return f"{skip.source.removesuffix(':')}{f':{skip.line}' if skip.line else ''}: {skip.reason}"


def describe_gaps(capture: Capture) -> list[str]:
    """The longest first. An outage gives each kind a gap of its own, and those are told as one."""
    outages: list[list[Gap]] = []
    for gap in sorted(capture.gaps, key=lambda gap: gap.start):
        first = outages[-1][0] if outages else None
        if first and max(abs(gap.start - first.start), abs(gap.end - first.end)) <= _SAME_OUTAGE:
            outages[-1].append(gap)
        else:
            outages.append([gap])
    outages.sort(key=lambda gaps: gaps[0].start - gaps[0].end)
    return [_describe_outage(gaps, capture) for gaps in outages]


def _describe_outage(gaps: list[Gap], capture: Capture) -> str:
    kinds = list(dict.fromkeys(gap.kind for gap in sorted(gaps, key=lambda gap: gap.kind != "Pod")))
    what = f"{kinds[0] or 'All'} changes" + (
        f", and those of {counted(len(kinds) - 1, 'other kind')}," if kinds[1:] else ""
    )
    start, end, say = min(gap.start for gap in gaps), max(gap.end for gap in gaps), capture.clock.say
    length = duration((end - start).total_seconds())
    return f"{what} were missed for {length}, from {say(start)} to {say(end)}: {gaps[0].reason}"


def unused_kinds(capture: Capture) -> str | None:
    kinds = sorted(capture.unused_kinds)
    more = f" and {len(kinds) - _MAX_KINDS} more" if kinds[_MAX_KINDS:] else ""
    return ", ".join(kinds[:_MAX_KINDS]) + more or None


def describe_unused(capture: Capture) -> list[str]:
    return [f"Kinds not used: {kinds}."] if (kinds := unused_kinds(capture)) else []


def describe_evidence(item: Evidence) -> str:
    place = f"{item.source}:{item.line}" if item.source and item.line else item.source
    return ", ".join(filter(None, (item.object, item.field, place))) + (f": {item.note}" if item.note else "")


def describe_change(change: Change, clock: Clock) -> str:
    """As in "12:00:05 UTC, Deployment/web: replicas from 3 to 0, by kubectl"."""
    text = in_words(vars(change))
    if change.relation == "earlier":
        text += ". It came first; nothing shows that it is the cause."
    return f"{clock.say(change.time)}, {text}" if change.time else text


def place_of(words: LastWords) -> str:
    """Whose last words they are, and where they stand."""
    whose = f"{words.container} in {words.pod}" if words.container else words.pod
    where = f"{words.source}:{words.line}" if words.source and words.line else words.source
    withheld = ". They are quoted only with --logs" if words.text is None else ""
    return whose + (f", {where}" if where else "") + withheld


def describe_health(result: Judgement) -> str | None:
    """One plain line where every pod is fine, as far as the data goes."""
    capture = result.capture
    pods = pod_states(capture).filter("shows_status", pl.col("gone").is_null(), ~pl.col("deleting"))
    ready, completed = pods.filter("is_live", "is_ready").height, pods.filter(phase="Succeeded").height
    is_in_doubt = capture.losses or capture.blind_to or any(one.has_seen_trouble for one in result.outcomes.values())
    if serious(result) or is_in_doubt or not 0 < ready + completed == pods.height:
        return None
    counts = " and ".join(
        f"{count:,} {state}" for state, count in (("Ready", ready), ("completed", completed)) if count
    )
    if restarted := pods.filter(pl.col("restarts") >= _MANY_RESTARTS).height:
        return f"Every pod is up now: {counts}. {counted(restarted, 'pod')} had several restarts."
    return f"Every pod is healthy: {counts}."


def reason_and_command(result: Judgement, check: str) -> str:
    """Why a check gave its verdict and, if that is unknown, the command that would settle it."""
    outcome = result.outcomes[check]
    command = f" Run: {outcome.collect}" if outcome.verdict == "unknown" and outcome.collect else ""
    return result.reasons[check] + command


def serious(findings: Iterable[Finding]) -> list[Finding]:
    """The warnings and errors."""
    return [finding for finding in findings if finding.severity != "info"]


def title(finding: Finding) -> str:
    return f"{finding.namespace}/{finding.subject}" if finding.namespace else finding.subject


def figure(value: Metric) -> str:
    if value is None or isinstance(value, bool):
        return {None: "unknown", True: "yes", False: "no"}[value]
    return f"{value:,.1f}".removesuffix(".0") if abs(value) >= 1 else f"{value:.3g}"
