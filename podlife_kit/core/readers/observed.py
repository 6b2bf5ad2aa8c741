"""What a reader hands over: an object as far as its source shows it, and beside it how it was seen."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from podlife_kit.core.kube.schema import Object, ServicePort


class Shows(Struct, frozen=True, kw_only=True, gc=False):
    """What a reader states about its source. Each fact becomes a column, which docs/tables.md describes."""

    form: Literal["object", "text", "log", "kubelet", "metrics"]  # a label for people; no rule goes by it
    # Ages count back from the time of capture. Samples date a change only to within a scrape.
    times_from: Literal["dates", "ages", "samples"] = "dates"
    is_derived: bool = False  # pieced together from the entries of a log, which never showed the object itself
    is_incidental: bool = False  # the source mentions objects only in passing, so its silence proves nothing

    # Where one of these is true, the source would show that part if the object had it.
    deletion: bool = False  # that a pod is being deleted
    spec: bool = False  # a pod's probes, gates and ports; a Service's selector
    owner: bool = False
    finalizers: bool = False
    tolerations: bool = False
    transitions: bool = False  # each step that a pod has made, with its time
    taints: bool = False  # a node's taints, with their times
    counts: bool = False  # a workload's counts of pods
    count: bool = True  # how often an event happened

    may_be_trimmed: bool = False  # `readers/trimmed.py` then checks `deletion` and `spec` against what is there


API_OBJECT = Shows(
    form="object",
    deletion=True,
    spec=True,
    owner=True,
    finalizers=True,
    tolerations=True,
    transitions=True,
    taints=True,
    counts=True,
    may_be_trimmed=True,
)
FROM_A_LOG = Shows(form="log", is_derived=True, deletion=True)


class PrintedContainers(Struct, omit_defaults=True, gc=False):
    """What a row of `get pods` says of all its containers at once, such as `0/2  Init:CrashLoopBackOff  5`."""

    are_init: bool | None = None
    state: str | None = None  # waiting, running or terminated
    reason: str | None = None
    exit_code: int | None = None
    ready: bool | None = None
    restarts: int | None = None
    last_finished: datetime | None = None


class Printed(Struct, omit_defaults=True, gc=False):
    """What kubectl's text says of an object and no field of the API can hold."""

    status: str | None = None  # the STATUS column, as printed
    deleting: bool | None = None  # Terminating, perhaps with no deadline given
    within_grace: bool | None = None  # "lasts <invalid>": the deadline is still ahead
    age_slack_s: float | None = None  # the object may be this much older than its rounded age says
    containers: PrintedContainers | None = None
    ports: list[ServicePort] | None = None  # a Service's, where their targets are not shown
    endpoints: int | None = None  # how many ready addresses a Service has
    endpoint_ports: list[int] | None = None


class Observation(Struct, omit_defaults=True, gc=False):
    """One object, as one source showed it at one moment."""

    object: Object
    shows: Shows = API_OBJECT
    file: int | None = None
    line: int | None = None
    seen: datetime | None = None  # when the source saw it, if it says
    changed: datetime | None = None  # when it last changed, if no field of the object can say
    change: str | None = None  # ADDED, MODIFIED or DELETED, in a stream
    relisted: bool | None = None  # a stream learned of it from a list, so it may have come about long before `seen`
    user: str | None = None  # whose write made this revision, if an audit log says
    printed: Printed | None = None
    moment: int | None = None  # observations with one number are views of one object at one moment, best first
