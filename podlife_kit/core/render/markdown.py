"""A Result as Markdown, ready for a ticket."""

import re
from collections.abc import Iterable, Sequence

from podlife_kit.common.units import counted
from podlife_kit.common.version import __version__
from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import Finding
from podlife_kit.core.render import plain

_MAX_FINDINGS = 25
_MAX_LISTED = 10
_MARKUP = re.compile(r"[\\`*_\[\]|~$!#]|:(?=//)|(?<=www)\.|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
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
    capture = result.capture
    serious = [finding for finding in result if finding.severity != "info"]
    lines = [f"## Pod lifecycle check: {counted(len(serious), 'finding') if serious else 'no warning or error'}", ""]
    lines += [f"Read {escape(plain.describe_capture(capture))}", ""]
    lines += [escape(origin), ""] if (origin := plain.describe_origin(capture)) else []
    for finding in serious[:_MAX_FINDINGS]:
        lines += _finding(finding)
    if left_out := len(result.ordered) - len(serious[:_MAX_FINDINGS]):
        lines += [f"Left out: {counted(left_out, 'lesser finding')}. {code('--format json')} has all.", ""]
    verdicts = [
        (
            name,
            outcome.verdict,
            result.reasons[name]
            + (f" Run: {outcome.collect}" if outcome.verdict == "unknown" and outcome.collect else ""),
        )
        for name, outcome in result.outcomes.items()
    ]
    lines += ["### Verdicts", "", *table(("Check", "Verdict", "Why"), verdicts), "", "### Sources", ""]
    lines += [
        f"- {code(s.name)}{f', SHA-256 {code(s.sha256)}' if s.sha256 else ''}" for s in capture.sources[:_MAX_LISTED]
    ]
    notes = [f"Skipped {plain.describe_skip(skip)}" for skip in capture.skipped] + plain.describe_gaps(capture)
    notes += plain.describe_unused(capture)
    lines += [f"- {escape(note)}" for note in notes[:_MAX_LISTED]]
    if more := len(notes[_MAX_LISTED:]) + len(capture.sources[_MAX_LISTED:]):
        lines.append(f"- and {more:,} more")
    return "\n".join([*lines, "", f"Made by podlife-kit {__version__}."])


def _finding(finding: Finding) -> list[str]:
    lines = [
        f"### {finding.severity}: {escape(finding.check)} in {escape(plain.title(finding))}",
        "",
        escape(finding.summary),
        "",
    ]
    lines += [escape(finding.explanation), ""] if finding.explanation else []
    figures = ", ".join(
        f"{code(name)} {plain.figure(value)}" for name, value in finding.metrics.items() if value is not None
    )
    more_pods = f" and {len(finding.pods) - _MAX_LISTED:,} more" if finding.pods[_MAX_LISTED:] else ""
    lines += [f"- Caused by: {code(finding.caused_by)}"] if finding.caused_by else []
    lines += [f"- Figures ({finding.how}): {figures}"] if figures else []
    lines += [f"- Pods: {', '.join(map(code, finding.pods[:_MAX_LISTED]))}{more_pods}"] if finding.pods else []
    lines += [f"- Evidence: {escape(plain.describe_evidence(item))}" for item in finding.evidence[:3]]
    for step in finding.next_steps:
        pieces = plain.split_commands(step)
        lines.append(
            "- Next: "
            + "".join(
                code(piece) if is_command else " " * piece.startswith(" ") + escape(piece)
                for piece, is_command in pieces
            )
        )
    if finding.alert:
        lasting = f", for {finding.alert['for']}" if "for" in finding.alert else ""
        lines.append(f"- Alert: {code(' '.join(finding.alert['expr'].split()))}{lasting}")
    return [*lines, ""]
