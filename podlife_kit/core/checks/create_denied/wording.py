"""What a create-denied finding says."""

from podlife_kit.core.checks.create_denied.rows import LIMIT_RANGE, NO_PRIORITY_CLASS, POLICY, UNFIT_FOR_QUOTA
from podlife_kit.core.frames.quota import IS_QUOTA
from podlife_kit.core.judge.declaration import Cause

SUMMARY = (
    "Its pods were refused[{is_repeated} {refusals:times}][ {means}][, starting {refused_s} ago].[ {said}.]"
    "[ The refusal itself is not shown. It may come from a quota: {quotas}.]"
)
PASSED = "Its pods were refused for a while[ {means}].[ {said}.]"
EXPLANATION = (
    "As designed: a refused pod never exists, so no list of pods shows this. Its controller tries again by itself, at "
    "most 17 min later."
)

CAUSES = [
    Cause(
        "quota",
        "by a quota that they do not fit",
        ["Give each container the requests, limits or priority class that the message names."],
        said=UNFIT_FOR_QUOTA,
    ),
    Cause(
        "quota",
        "by a full quota",
        [
            "See what holds it: `{kubectl} describe quota`. Ask for less, or raise it. Risk: that takes room "
            "from others."
        ],
        said=IS_QUOTA,
    ),
    Cause(
        "webhook",
        "by the webhook {webhook}",
        ["Change the pod template as the webhook asks, or ask its owner for an exception."],
        said=r"webhook \S+ denied",
    ),
    Cause(
        "webhook",
        "since the webhook {webhook} cannot be called",
        [
            "Restore the pods, Service and certificate behind it. Find them with `kubectl get "
            "mutatingwebhookconfigurations,validatingwebhookconfigurations`. Risk of removing it instead: "
            "pods pass unchecked."
        ],
        said=r'webhook \\?"|call(?:ing)? (?:admission )?webhook',
    ),
    Cause(
        "policy",
        "by a LimitRange",
        ["Fit the requests and limits to it: `{kubectl} describe limitrange`."],
        said=LIMIT_RANGE,
    ),
    Cause(
        "policy",
        "by a security policy",
        [
            "Change the pod template as the message asks. Risk of relaxing the policy instead: it holds for "
            "other pods too."
        ],
        said=POLICY,
    ),
    Cause(
        "service-account",
        "for want of their service account",
        ["Create that account, or correct serviceAccountName."],
        said="service ?account",
    ),
    Cause(
        "priority-class",
        "for want of their priority class",
        ["Create that class, or correct priorityClassName."],
        said=NO_PRIORITY_CLASS,
    ),
    Cause("unknown", remedies=["Read the whole refusal: `{kubectl} get events --field-selector reason=FailedCreate`."]),
]
