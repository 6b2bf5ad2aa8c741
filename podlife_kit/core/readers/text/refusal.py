"""What to tell of a text in which nothing can be read: what it does speak of, and what to collect in its place."""

import re

from podlife_kit.core.kube.reasons import WAITING
from podlife_kit.core.readers.text.names import NAME, NAMESPACE

NOTHING = "holds no Kubernetes objects or kubectl output"
COLLECT = "Collect `kubectl get pods,events -A -o json > dump.json`, or `kubectl describe pod NAME`"
_SEARCHED_LENGTH = 100_000
# As Helm words it: `job failed: BackoffLimitExceeded`, `job db-schema failed: DeadlineExceeded`.
_FAILED_JOB = re.compile(rf"\bjob (?:({NAME}) )?failed: (\w+Exceeded)")
_NAMED_JOB = re.compile(rf'jobs\.batch "({NAME})"')
_NAMESPACE_FLAG = re.compile(rf"\s(?:--namespace|-n)[ =]({NAMESPACE})\s")
_STATUS = re.compile(rf"\b(?:{'|'.join(WAITING)}|OOMKilled|Evicted|Terminating)\b")


def complaint(text: str) -> str:
    """
    >>> complaint("helm upgrade -n shop web . gives: job web-schema failed: BackoffLimitExceeded").partition(". ")[2]
    'It tells of a Job that failed (BackoffLimitExceeded). Collect `kubectl -n shop describe job web-schema`'
    """
    text = text[:_SEARCHED_LENGTH]
    namespace = _NAMESPACE_FLAG.search(text)
    kubectl = f"kubectl -n {namespace[1]}" if namespace else "kubectl"
    if failed := _FAILED_JOB.search(text):
        named = _NAMED_JOB.search(text)
        describe = f"{kubectl} describe job {failed[1] or (named[1] if named else '')}".strip()
        return f"{NOTHING}. It tells of a Job that failed ({failed[2]}). Collect `{describe}`"
    if status := _STATUS.search(text):
        return f"{NOTHING}. It mentions {status[0]}, and shows no pod. Collect `{kubectl} describe pods`"
    return f"{NOTHING}. {COLLECT}"
