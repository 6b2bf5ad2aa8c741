"""A row of `get pods`, and what its STATUS cell says of the pod's phase and containers.

NAME        READY   STATUS             RESTARTS      AGE   IP         NODE   NOMINATED NODE   READINESS GATES
web-x2rkm   0/1     CrashLoopBackOff   4 (20s ago)   10m   10.0.0.4   n1     <none>           <none>
"""

import re
from typing import NamedTuple

from podlife_kit.core.kube.reasons import EXITED, FAILED, FINISHED_PHASES, IS_STATUS, PHASES
from podlife_kit.core.kube.schema import Condition
from podlife_kit.core.readers.observed import PrintedContainers
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.headers import Header, split_cells
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, is_generated, is_ordinal
from podlife_kit.core.readers.text.times import AGE, parse_age, parse_date

_STATUS = re.compile(IS_STATUS)
_ROW = re.compile(
    rf"(?:(?P<change>ADDED|MODIFIED|DELETED)\s+)?(?:(?P<namespace>{NAMESPACE})\s+)?"
    rf"(?:pods?/|po/)?(?P<name>{MASKED_NAME})\s+(?:[●Ⓕ]\s+)?(?P<ready>\d{{1,3}})/(?P<total>\d{{1,3}})\s+"
    r"(?P<status>[A-Z][\w:/.-]{1,80}+|rpc error:.{1,600}?(?=\s\s))"
    rf"(?:\s+(?P<restarts>\d{{1,7}})(?:\s+\((?P<restarted>{AGE}) ago\))?(?!\S))?"
    rf"(?:\s+(?P<age>{AGE})(?![\w-]))?(?P<rest>.*)"
)
_QUOTED_ROW = re.compile(rf"(?<![^\s`]){NAME} +\d{{1,3}}/\d{{1,3}} +[A-Z]\S+ +\d+(?: \(\w+ ago\))? +{AGE}(?!\w)")
_READY = re.compile(r"(\d{1,3})/(\d{1,3})")
_ADDRESS = re.compile(r"[\dx*]{1,3}(?:\.[\dx*]{1,3}){3}|[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}|<none>")
_NODE_LIKE = re.compile(r"\.|node|worker|master|compute|pool|^(?:ip|gke|aks)-")
# A Job's pod may be restarted once or twice before it completes. More often, Completed is a turn of a crash loop.
_LOOPING_RESTARTS = 3


def parse(text: str, line: int, header: Header | None = None) -> PrintedObject | None:
    """A row in kubectl's own column order, however it is spaced."""
    found = _ROW.match(text.replace("|", " ").lstrip("-*+• ").rstrip())
    if not found or not _is_a_row(found, has_header=bool(header)):
        return None
    has_namespace = header is None or "NAMESPACE" in header.columns
    row = PrintedObject("Pod", found["name"], line, namespace=found["namespace"] if has_namespace else None)
    row.change = found["change"]
    row.age, row.restarted = parse_age(found["age"]), parse_age(found["restarted"])
    ready, total = int(found["ready"]), int(found["total"])
    _set_status(row, found["status"], ready, ready == total > 0, int(found["restarts"]) if found["restarts"] else None)
    row.shows_deletion = True
    _read_extras(row, found["rest"].split(), header)
    return row


def _is_a_row(found: re.Match[str], has_header: bool) -> bool:
    """Prose such as `Step 2/5 Completed` has the shape too. The fewer cells there are, the more else must fit."""
    if int(found["ready"]) > int(found["total"]):
        return False
    if found["restarts"] and found["age"]:
        return True
    looks_like_a_pod = "-" in found["name"] and (found["restarts"] or not found["rest"])
    return is_status(found["status"]) and bool(found["age"] or has_header or looks_like_a_pod)


def quoted(text: str, line: int) -> PrintedObject | None:
    """A whole row in the middle of a sentence."""
    found = _QUOTED_ROW.search(text)
    return parse(found[0], line) if found else None


def from_cells(cells: dict[str, str], line: int) -> PrintedObject | None:
    """A row of custom columns or of a web console."""
    name = cells.get("NAME", "").removeprefix("pod/")
    status = next((cells[key] for key in ("REASON", "STATUS", "PHASE") if is_status(cells.get(key, ""))), None)
    deadline = parse_date(cells.get("DELETED"))
    has_only_restarts = "STATUS" not in cells and cells.get("RESTARTS", "")[:1].isdecimal()
    if not re.fullmatch(NAME, name) or not (status or deadline or has_only_restarts):
        return None
    row = PrintedObject("Pod", name, line, namespace=cells.get("NAMESPACE"), age=parse_age(cells.get("AGE")))
    restarts = re.match(rf"(\d{{1,7}}(?:,\d{{1,7}})*)(?: \(({AGE}) ago\))?", cells.get("RESTARTS", ""))
    row.restarted = parse_age(restarts[2]) if restarts else None
    ready, is_ready = _readiness(cells.get("READY", ""))
    _set_status(row, status, ready, is_ready, sum(map(int, restarts[1].split(","))) if restarts else None)
    # Only kubectl's own STATUS, which comes with its READY, says Terminating. A column of phases never does.
    row.shows_deletion = bool(status and _READY.fullmatch(cells.get("READY", "").partition(",")[0]))
    row.metadata.deletion_timestamp = deadline
    _read_fields(row, cells)
    return row


def _readiness(cell: str) -> tuple[int, bool | None]:
    """How many containers are ready, and whether that is all. The cell is `1/2`, or `true,false`."""
    flags = cell.lower().split(",")
    if counts := _READY.fullmatch(flags[0]):
        return int(counts[1]), counts[1] == counts[2] != "0"
    return flags.count("true"), "false" not in flags if {*flags} <= {"true", "false"} else None


def _read_fields(row: PrintedObject, cells: dict[str, str]) -> None:
    """The custom columns that are copies of a field."""
    row.status.phase = next((cells[key] for key in ("PHASE", "STATUS") if cells.get(key) in PHASES), row.status.phase)
    row.status.message, row.status.start_time = cells.get("MESSAGE"), parse_date(cells.get("STARTTIME"))
    row.spec.node_name = cells.get("NODE")
    row.metadata.creation_timestamp = parse_date(cells.get("CREATED") or cells.get("AGE"))
    if re.fullmatch(r"\d{1,9}", cells.get("GRACE", "")):
        row.metadata.deletion_grace_period_seconds = int(cells["GRACE"])
    row.metadata.finalizers = re.findall(r"[\w./-]+", cells.get("FINALIZERS", "")) or None


def guess(text: str, line: int) -> PrintedObject | None:
    """A row of custom columns that lost its header: a pod's name, a status, and what else can be told by shape."""
    cells = split_cells(text)
    status_at = next((index for index, cell in enumerate(cells[:5]) if is_status(cell)), 0)
    name = _pod_name_among(cells[:status_at])
    if not name:
        return None
    named = {"NAME": name, "STATUS": cells[status_at]}
    for index, cell in enumerate(cells):
        if cell != name and index != status_at and not _ADDRESS.fullmatch(cell):
            named.setdefault(_column_by_shape(cell, precedes_status=index < status_at), cell)
    # Many other kinds are Running or Pending too, so a bare pair proves nothing.
    return from_cells(named, line) if len(named) > 2 or is_generated(name) else None


def _pod_name_among(cells: list[str]) -> str | None:
    if not all(re.fullmatch(NAME, cell) for cell in cells):
        return None
    return next(filter(is_generated, cells), None) or next(filter(is_ordinal, cells), None)


def _column_by_shape(cell: str, precedes_status: bool) -> str:
    if is_status(cell):
        return "REASON"
    if parse_age(cell) or parse_date(cell):
        return "AGE"
    if re.fullmatch(r"\d+/\d+|true|false", cell):
        return "READY"
    if re.fullmatch(r"\d+(?: \(\w+ ago\))?", cell):
        return "RESTARTS"
    if re.fullmatch(NAME, cell):
        return "NAMESPACE" if precedes_status and not _NODE_LIKE.search(cell) else "NODE"
    return "MESSAGE" if " " in cell else ""


def is_status(word: str) -> bool:
    return word.startswith("Init:") or bool(_STATUS.match(word))


def labels(pairs: str) -> dict[str, str] | None:
    return dict(re.findall(r"(?<![^\s,])([\w./-]{1,317})=([\w.-]{0,63})", pairs)) or None


class _Meaning(NamedTuple):
    """What a STATUS says of the pod, and of the container that kubectl took the word from."""

    phase: str | None = None
    pod_reason: str | None = None
    state: str | None = None
    reason: str | None = None
    exit_code: int | None = None
    is_deleting: bool = False


def _set_status(row: PrintedObject, cell: str | None, ready: int, is_ready: bool | None, restarts: int | None) -> None:
    """`ready` is the number of ready containers, and `is_ready` whether that is all of them."""
    word = (cell or "").removeprefix("Init:")
    is_init = word != (cell or "")
    meaning = _meaning(word, is_init, ready, restarts or 0)
    if meaning.phase in FINISHED_PHASES:
        is_ready = False
    conditions = [Condition("PodScheduled", "False", word)] if word == "SchedulingGated" else []
    if is_ready is not None:
        conditions.append(Condition("Ready", str(is_ready)))
    row.status.phase, row.status.reason, row.status.conditions = meaning.phase, meaning.pod_reason, conditions or None
    row.printed.status, row.printed.deleting, row.ready_count = cell, meaning.is_deleting, ready
    row.printed.containers = PrintedContainers(
        is_init, meaning.state, meaning.reason, meaning.exit_code, is_ready, restarts
    )


def _meaning(word: str, is_init: bool, ready: int, restarts: int) -> _Meaning:
    # `Init:0/1` names no state: a pod also shows it while its sandbox or its volumes fail.
    if is_init and re.fullmatch(r"\d+/\d+|Running|NotReady", word):
        return _Meaning("Pending")
    meaning = _of_the_pod(word, ready) or _of_a_container(word, ready, restarts)
    has_ended = meaning.pod_reason or word == "ContainerStatusUnknown"
    return meaning._replace(phase="Pending") if is_init and not has_ended else meaning


def _of_the_pod(word: str, ready: int) -> _Meaning | None:
    """The words that kubectl takes from the pod's own status, or from its deletion."""
    # These words hide the phase and the states, but READY counts only containers that run.
    running = _Meaning("Running", state="running") if ready else _Meaning()
    if word == "Terminating":
        return running._replace(is_deleting=True)
    # Old versions print Unknown for a pod that is being deleted from a lost node.
    if word == "NodeLost" or (word == "Unknown" and ready):
        return running._replace(pod_reason="NodeLost", is_deleting=word == "Unknown")
    if word in FAILED or word.startswith("OutOf"):
        return running._replace(phase="Failed", pod_reason=word)
    if word in ("Running", "NotReady"):
        return _Meaning("Running", state="running")
    if word == "SchedulingGated":
        return _Meaning("Pending")
    return _Meaning(word) if word in PHASES else None


def _of_a_container(word: str, ready: int, restarts: int) -> _Meaning:
    """Any other word is why some container has ended, or why it waits."""
    if not word:
        return _Meaning()
    if word in EXITED or re.fullmatch(r"(?:ExitCode|Signal):\d+", word):
        code = _exit_code(word)
        return _Meaning(_phase_after_exit(word, code, ready, restarts), state="terminated", reason=word, exit_code=code)
    has_run = restarts or word == "CrashLoopBackOff"
    reason = "RunContainerError" if " " in word else word  # old kubelets put the runtime's whole error there
    return _Meaning("Running" if has_run else "Pending", state="waiting", reason=reason)


def _exit_code(word: str) -> int | None:
    if stated := re.match(r"ExitCode:(\d{1,9})", word):
        return int(stated[1])
    return 0 if word == "Completed" else None


def _phase_after_exit(word: str, code: int | None, ready: int, restarts: int) -> str:
    """A container that is restarted shows its exit for a moment, in a pod that is still Running."""
    if ready:
        return "Running"
    if word == "ContainerStatusUnknown":
        return "Failed"
    if code == 0:
        return "Running" if restarts >= _LOOPING_RESTARTS else "Succeeded"
    return "Running" if restarts else "Failed"


def _read_extras(row: PrintedObject, words: list[str], header: Header | None) -> None:
    """The columns of -o wide, which are IP, NODE, NOMINATED NODE and READINESS GATES, and that of --show-labels."""
    if not words:
        return
    node = _node_among(words, header)
    if node == "<none>" and row.printed.status == "Pending":
        row.status.conditions = [*(row.status.conditions or ()), Condition("PodScheduled", "False")]
    elif node != "<none>" and re.fullmatch(MASKED_NAME, node):
        row.spec.node_name = node
    # READY counts containers. With all of them ready, a gate that is not met still keeps the pod unready.
    if _has_unmet_gate(words) and row.status.conditions == [Condition("Ready", "True")]:
        row.status.conditions = [
            Condition("ContainersReady", "True"),
            Condition("Ready", "False", "ReadinessGatesNotReady"),
        ]
    if "=" in words[-1]:
        row.metadata.labels = labels(words[-1])


def _node_among(words: list[str], header: Header | None) -> str:
    if _ADDRESS.fullmatch(words[0]):
        return words[1] if words[1:] else ""
    return words[0] if header and "NODE" in header.columns else ""


def _has_unmet_gate(words: list[str]) -> bool:
    gates = _READY.fullmatch(words[3]) if words[3:] else None
    return bool(gates and gates[1] != gates[2])
