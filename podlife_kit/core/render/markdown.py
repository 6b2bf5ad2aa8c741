"""A Result as Markdown, ready for a ticket."""

import re
from collections.abc import Iterable, Iterator, Sequence

from podlife_kit.common.units import counted
from podlife_kit.common.version import __version__
from podlife_kit.core.capture.clock import Clock
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.render import plain

_MAX_FINDINGS = 25
_MAX_LISTED = 10
_MAX_EVIDENCE = 3
_MARKUP = re.compile(r"[\\`*_\[\]|~$!#]|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])(?!\d)")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "&#64;"})


def escape(text: object) -> str:
    """Text that stays text: no markup, link, mention or HTML."""
    escaped = _MARKUP.sub(lambda found: "\\" + found[0], plain.printable(text).lstrip(" "))
    return _LIST_NUMBER.sub(r"\1\\\2", escaped).translate(_ENTITIES)


def code(text: object) -> str:
    content = plain.printable(text)
    fence = "`" * (max(map(len, re.findall("`+", content)), default=0) + 1)
    return f"{fence} {content} {fence}" if len(fence) > 1 else f"`{content}`"


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    lines = [header, ["---"] * len(header), *([escape(cell) for cell in row] for row in rows)]
    return [f"| {' | '.join(cells)} |" for cells in lines]


def render(result: Judgement) -> str:
    capture, serious = result.capture, plain.serious(result)
    lines = [f"## Pod lifecycle check: {counted(len(serious), 'finding') if serious else 'no warning or error'}", ""]
    lines += [f"Read {escape(plain.describe_capture(capture))}", ""]
    if origin := plain.describe_origin(capture):
        lines += [escape(origin), ""]
    if health := plain.describe_health(result):
        lines += [escape(health), ""]
    for finding in serious[:_MAX_FINDINGS]:
        lines += _finding(finding, capture.clock)
    if left_out := len(result.ordered) - len(serious[:_MAX_FINDINGS]):
        lines += [f"Left out: {counted(left_out, 'lesser finding')}. {code('--format json')} has all.", ""]
    verdicts = [(check, verdict, plain.reason_and_command(result, check)) for check, verdict in result.verdicts.items()]
    lines += ["### Verdicts", "", *table(("Check", "Verdict", "Why"), verdicts), ""]
    lines += ["### Sources", "", *(f"- {item}" for item in _sources(capture)), ""]
    return "\n".join([*lines, f"Made by podlife-kit {__version__}."])


def _sources(capture: Capture) -> Iterator[str]:
    """What was read, and then what was skipped or missed."""
    for source in capture.sources[:_MAX_LISTED]:
        yield code(source.name) + (f", SHA-256 {code(source.sha256)}" if source.sha256 else "")
    notes = [f"Skipped {plain.describe_skip(skip)}" for skip in capture.skipped]
    notes += plain.describe_gaps(capture) + plain.describe_unused(capture)
    yield from map(escape, notes[:_MAX_LISTED])
    if more := len(notes[_MAX_LISTED:]) + len(capture.sources[_MAX_LISTED:]):
        yield f"and {more:,} more"


def _finding(finding: Finding, clock: Clock) -> list[str]:
    lines = [f"### {finding.severity}: {escape(finding.check)} in {escape(plain.title(finding))}", ""]
    lines += [escape(finding.summary), ""]
    for words in finding.last_words:
        quoted = [f"> {code(line)}  " for line in (words.text or "").splitlines() if line.strip()]
        lines += [f"Last words of {escape(plain.place_of(words))}.", "", *quoted, ""]
    if finding.changes:
        changes = [f"- {escape(plain.describe_change(change, clock))}" for change in finding.changes]
        lines += ["Changed shortly before:", "", *changes, ""]
    if finding.explanation:
        lines += [escape(finding.explanation), ""]
    return [*lines, *(f"- {item}" for item in _details(finding)), ""]


def _details(finding: Finding) -> Iterator[str]:
    if finding.caused_by:
        yield f"{'Same cause as' if finding.shares_cause else 'Caused by'}: {code(finding.caused_by)}"
    figures = [f"{code(name)} {plain.figure(value)}" for name, value in finding.metrics.items() if value is not None]
    if figures:
        yield f"Figures ({finding.how}): {', '.join(figures)}"
    if finding.pods:
        more = f" and {len(finding.pods) - _MAX_LISTED:,} more" if finding.pods[_MAX_LISTED:] else ""
        yield f"Pods: {', '.join(map(code, finding.pods[:_MAX_LISTED]))}{more}"
    for item in finding.evidence[:_MAX_EVIDENCE]:
        yield f"Evidence: {escape(plain.describe_evidence(item))}"
    for step in finding.next_steps:
        yield f"Next: {_with_commands_as_code(step)}"
    if finding.alert:
        lasting = f", for {finding.alert['for']}" if "for" in finding.alert else ""
        yield f"Alert: {code(' '.join(finding.alert['expr'].split()))}{lasting}"


def _with_commands_as_code(step: str) -> str:
    text = ""
    for piece, is_command in plain.split_commands(step):
        space = " " if piece.startswith(" ") else ""  # `escape` drops it
        text += code(piece) if is_command else space + escape(piece)
    return text
