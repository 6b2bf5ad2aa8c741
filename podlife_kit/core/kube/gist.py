"""A message without what differs from pod to pod in one and the same error."""

import re
from collections.abc import Collection

_ID = r"\b[0-9a-f-]{12,}\b"
_CALLER = r"[\d.:]{7,21}->"  # read udp 10.1.0.7:40000->10.96.0.10:53
_TIME = r"\b(?:\d{4}[-/]\d\d[-/]\d\dT?)?\d\d:\d\d:\d\d[.,]?\d*|\b\d{4}[-/]\d\d[-/]\d\d\b"
_PARTICULARS = re.compile(f"{_TIME}|{_ID}|{_CALLER}")
_NAME = re.compile(r"([a-z0-9][a-z0-9.-]*)(?:_[\w-]+)?")  # The kubelet writes a pod as web-0_shop.


def gist(message: str, pods: Collection[str]) -> str:
    """
    >>> gist("2026/01/02 10:00:00 web-0_shop: no route to orders-mysql", ["web-0"])
    '  : no route to orders-mysql'
    """
    return _PARTICULARS.sub("", _NAME.sub(lambda name: "" if name[1] in pods else name[0], message))
