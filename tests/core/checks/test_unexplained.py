from itertools import permutations

from tests.helpers.asking import only
from tests.helpers.builders import event


def test_the_most_repeated_warning_leads_in_any_order(load):
    warnings = [
        event("HorizontalPodAutoscaler/web", reason, 0, "no metrics", last=last, count=count)
        for reason, last, count in (("FailedCompute", 257, 12), ("FailedGetMetric", 303, 15), ("FailedScale", 280, 9))
    ]
    findings = [only(load(*order), "unexplained") for order in permutations(warnings)]
    assert [finding.metrics["lasted_s"] for finding in findings] == [303] * 6
    assert findings[0].summary.startswith("The warning FailedGetMetric came 15 times")
