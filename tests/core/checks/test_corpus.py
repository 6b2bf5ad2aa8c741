import pytest

from tests.helpers.corpus import CASES, expected, inputs, result_of, serious
from tests.helpers.pinned import described, pinned

# These are about inputs on which any `clear` would be false, so `unknown` is their whole right answer.
SHOW_TOO_LITTLE = [
    *("healthy-old-readiness-warning", "nameless-pod-may-have-an-owner", "one-service-event"),
    *("ready-and-not-available", "rollout-with-old-pod-left", "scheduled-is-not-ready"),
]


def fitting(findings, wanted):
    return [
        finding
        for finding in findings
        if all(getattr(finding, key) == wanted[key] for key in ("check", "namespace") if key in wanted)
        and wanted.get("subject", "") in " ".join([finding.subject, *finding.pods])
    ]


@pytest.mark.parametrize("case", CASES)
def test_the_whole_result_is_as_pinned(case):
    assert described(result_of(*inputs(case)).to_dict()) == pinned(case), "If it is meant, run `make corpus`."


@pytest.mark.parametrize("case", CASES)
def test_the_result_is_the_right_answer(case):
    right, result = expected(case), result_of(*inputs(case))
    findings = serious(result)
    assert result.capture.counts.items() >= right.get("counts", {}).items()
    assert result.verdicts.items() >= right.get("verdicts", {}).items()
    assert "clear" not in [result.verdicts[check] for check in right.get("not_clear", ())]
    assert [one.id for unwanted in right.get("never", ()) for one in fitting(findings, unwanted)] == []
    assert len(findings) <= right.get("most", len(findings))
    notes = {one.subject: one.cause for one in result if one.severity == "info"}
    assert notes.items() >= right.get("notes", {}).items()
    if "pods" in right:
        assert sorted(result.capture.lives["name"]) == right["pods"]
    for wanted in right.get("findings", ()):
        assert fitting(findings, wanted), wanted
        assert_fits(fitting(findings, wanted)[0], wanted)


def assert_fits(finding, wanted):
    text = " ".join([finding.summary, finding.explanation or "", *finding.next_steps])
    assert finding.cause == wanted.get("cause", finding.cause) != wanted.get("not_cause", "")
    assert [name for name in wanted.get("names", ()) if name not in text] == []
    for figure, (low, high) in wanted.get("metrics", {}).items():
        assert low <= finding.metrics[figure] <= high, figure


def passes_without(case, verdict):
    """Whether the case would pass with a kit that never gives this verdict, and says `unknown` in its place."""
    answer = result_of(*inputs(case)).to_dict()
    for check in answer["checks"].values():
        check["verdict"] = "unknown" if check["verdict"] == verdict else check["verdict"]
    if verdict == "found":
        answer["findings"] = []
    return described(answer) == pinned(case)


def test_a_kit_that_finds_nothing_fails_every_case_that_has_trouble():
    troubled = [case for case in CASES if expected(case).get("findings") or expected(case).get("notes")]
    assert len(troubled) > 90
    assert [case for case in troubled if passes_without(case, "found")] == []


def test_a_kit_that_clears_nothing_fails_every_healthy_case():
    without_trouble = [case for case in CASES if not pinned(case)["findings"]]
    assert len(without_trouble) > 20
    assert [case for case in without_trouble if passes_without(case, "clear")] == SHOW_TOO_LITTLE
