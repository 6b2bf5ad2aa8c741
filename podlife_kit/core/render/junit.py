"""A Result as JUnit XML: one test case per check. `unknown` is skipped, not passed."""

from collections.abc import Sequence
from xml.etree import ElementTree

from podlife_kit.core.judge.judgement import Judgement
from podlife_kit.core.judge.model import SEVERITIES, Finding
from podlife_kit.core.render import plain
from podlife_kit.core.render.plain import printable


def render(result: Judgement, fail_on: str = "warning", fail_on_unknown: bool = False) -> str:
    failing = SEVERITIES[: SEVERITIES.index(fail_on) + 1] if fail_on in SEVERITIES else ()
    suite = ElementTree.Element("testsuite", name="podlife", errors="0")
    suite.extend([_test_case(result, check, failing, fail_on_unknown) for check in result.outcomes])
    notes = [plain.describe_capture(result.capture), plain.describe_origin(result.capture)]
    notes += [f"Skipped {plain.describe_skip(skip)}" for skip in result.capture.skipped]
    ElementTree.SubElement(suite, "system-out").text = "\n".join(printable(note) for note in notes if note)
    return document(suite)


def _test_case(result: Judgement, check: str, failing: Sequence[str], fail_on_unknown: bool) -> ElementTree.Element:
    """`failing` are the severities that fail it. Milder findings are its output."""
    outcome, reason = result.outcomes[check], printable(plain.reason_and_command(result, check))
    case = ElementTree.Element("testcase", classname="podlife", name=printable(check))
    if failures := [finding for finding in outcome.findings if finding.severity in failing]:
        failure = ElementTree.SubElement(case, "failure", message=printable(result.reasons[check]))
        failure.text = "\n".join(map(_text, failures))
    elif outcome.verdict == "unknown":
        fails = fail_on_unknown and check in result.unproven
        ElementTree.SubElement(case, "failure" if fails else "skipped", message=reason)
    if others := [finding for finding in outcome.findings if finding.severity not in failing]:
        ElementTree.SubElement(case, "system-out").text = "\n".join(map(_text, others))
    return case


def document(suite: ElementTree.Element) -> str:
    """The XML of one test suite, with its counts filled in."""
    for count, path in (("tests", "testcase"), ("failures", "testcase/failure"), ("skipped", "testcase/skipped")):
        suite.set(count, str(len(suite.findall(path))))
    suites = ElementTree.Element("testsuites")
    suites.append(suite)
    ElementTree.indent(suites)
    return bytes(ElementTree.tostring(suites, "us-ascii", xml_declaration=True)).decode()


def _text(finding: Finding) -> str:
    lines = [f"{finding.severity}: {plain.title(finding)}: {finding.summary}"]
    for words in finding.last_words:
        lines += [f"  {line}" for line in (*(words.text or "").splitlines(), f"({plain.place_of(words)})")]
    return "\n".join(map(printable, lines))
