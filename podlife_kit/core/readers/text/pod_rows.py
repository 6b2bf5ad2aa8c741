"""A row of `get pods`, and what its STATUS cell says of the pod's phase and containers."""

import re

from podlife_kit.common.patterns import regex
from podlife_kit.core.kube.reasons import EXITED, FAILED, IS_STATUS, PHASES
from podlife_kit.core.kube.schema import Condition, ContainerStatus, State, StateDetail
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.headers import Header, split_cells
from podlife_kit.core.readers.text.names import MASKED_NAME, NAME, NAMESPACE, is_generated, is_ordinal
from podlife_kit.core.readers.text.times import AGE, parse_age, parse_date

_STATUS = regex(IS_STATUS)
_ROW = regex(
    rf"(?:(?P<change>ADDED|MODIFIED|DELETED)\s+)?(?:(?P<namespace>{NAMESPACE})\s+)?"
    rf"(?:pods?/|po/)?(?P<name>{MASKED_NAME})\s+(?:[●Ⓕ]\s+)?(?P<ready>\d{{1,3}})/(?P<total>\d{{1,3}})\s+"
    r"(?P<status>[A-Z][\w:/.-]{1,80}+|rpc error:.{1,600}?(?=\s\s))"
    rf"(?:\s+(?P<restarts>\d{{1,7}})(?:\s+\((?P<restarted>{AGE}) ago\))?(?!\S))?"
    rf"(?:\s+(?P<age>{AGE})(?![\w-]))?(?P<rest>.*)"
)
_QUOTED_ROW = regex(rf"(?<![^\s`]){NAME} +\d{{1,3}}/\d{{1,3}} +[A-Z]\S+ +\d+(?: \(\w+ ago\))? +{AGE}(?!\w)")
_ADDRESS = regex(r"[\dx*]{1,3}(?:\.[\dx*]{1,3}){3}|[0-9a-f]{0,4}(?::[0-9a-f]{0,4}){2,7}|<none>")
_NODE_LIKE = regex(r"\.|node|worker|master|compute|pool|^(?:ip|gke|aks)-")
_LOOPING_RESTARTS = 3


def parse(text: str, line: int, header: Header | None = None) -> PrintedObject | None:
    """A row in kubectl's own column order, however it is spaced."""
    found = _ROW.match(text.replace("|", " ").lstrip("-*+• ").rstrip())
    if not found or not (is_status(found["status"]) or (found["restarts"] and found["age"])):
        return None
    if not found["age"] and not (header or ("-" in found["name"] and (found["restarts"] or not found["rest"]))):
        return None
    has_namespace = header is None or "NAMESPACE" in header.columns
    row = PrintedObject("Pod", found["name"], line, namespace=found["namespace"] if has_namespace else None)
    row.change = found["change"]
    row.age, row.restarted = parse_age(found["age"]), parse_age(found["restarted"])
    ready, total = int(found["ready"]), int(found["total"])
    if ready > total:
        return None
    _set_status(row, found["status"], ready, ready == total > 0, int(found["restarts"]) if found["restarts"] else None)
    row.shows_deletion = True
    _read_extras(row, found["rest"].split(), header)
    return row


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
    flags = cells.get("READY", "").lower().split(",")
    if counts := re.fullmatch(r"(\d{1,3})/(\d{1,3})", flags[0]):
        ready, is_ready = int(counts[1]), counts[1] == counts[2] != "0"
    else:
        ready, is_ready = flags.count("true"), "false" not in flags if {*flags} <= {"true", "false"} else None
    restarts = re.match(rf"(\d{{1,7}}(?:,\d{{1,7}})*)(?: \(({AGE}) ago\))?", cells.get("RESTARTS", ""))
    row.restarted = parse_age(restarts[2]) if restarts else None
    _set_status(row, status, ready, is_ready, sum(map(int, restarts[1].split(","))) if restarts else None)
    row.status.phase = next((cells[key] for key in ("PHASE", "STATUS") if cells.get(key) in PHASES), row.status.phase)
    row.status.message, row.status.start_time = cells.get("MESSAGE"), parse_date(cells.get("STARTTIME"))
    row.spec.node_name = cells.get("NODE")
    row.metadata.creation_timestamp = parse_date(cells.get("CREATED") or cells.get("AGE"))
    row.metadata.deletion_timestamp = deadline
    row.shows_deletion = bool(counts and status)  # a column of phases never says Terminating
    if re.fullmatch(r"\d{1,9}", cells.get("GRACE", "")):
        row.metadata.deletion_grace_period_seconds = int(cells["GRACE"])
    row.metadata.finalizers = re.findall(r"[\w./-]+", cells.get("FINALIZERS", "")) or None
    return row


def guess(text: str, line: int) -> PrintedObject | None:
    """A row of custom columns that lost its header: a pod's name, a status, and what else can be told by shape."""
    cells = split_cells(text)
    at = next((index for index, cell in enumerate(cells[:5]) if is_status(cell)), 0)
    before = cells[:at]
    name = next((cell for cell in before if is_generated(cell)), None) or next(filter(is_ordinal, before), None)
    if not name or not all(re.fullmatch(NAME, cell) for cell in before):
        return None
    named = {"NAME": name, "STATUS": cells[at]}
    for index, cell in enumerate(cells):
        if cell == name or index == at or _ADDRESS.fullmatch(cell):
            continue
        if is_status(cell):
            column = "REASON"
        elif parse_age(cell) or parse_date(cell):
            column = "AGE"
        elif re.fullmatch(r"\d+/\d+|true|false", cell):
            column = "READY"
        elif re.fullmatch(r"\d+(?: \(\w+ ago\))?", cell):
            column = "RESTARTS"
        elif re.fullmatch(NAME, cell):
            column = "NAMESPACE" if index < at and not _NODE_LIKE.search(cell) else "NODE"
        else:
            column = "MESSAGE" if " " in cell else ""
        named.setdefault(column, cell)
    # Many other kinds are Running or Pending too, so a bare pair proves nothing.
    return from_cells(named, line) if len(named) > 2 or is_generated(name) else None


def is_status(word: str) -> bool:
    return word.startswith("Init:") or bool(_STATUS.match(word))


def labels(pairs: str) -> dict[str, str] | None:
    return dict(re.findall(r"(?<![^\s,])([\w./-]{1,317})=([\w.-]{0,63})", pairs)) or None


def _set_status(row: PrintedObject, cell: str | None, ready: int, is_ready: bool | None, restarts: int | None) -> None:
    word, status = (cell or "").removeprefix("Init:"), row.status
    is_init = word != (cell or "")
    state: State | None = None
    if word in ("Terminating", "NodeLost") or (word == "Unknown" and ready):
        # Old versions print Unknown for a pod that is being deleted from a lost node.
        row.printed.deleting = word != "NodeLost" or None
        status.reason = None if word == "Terminating" else "NodeLost"
        status.phase, state = ("Running", State(running=StateDetail())) if ready else (None, None)
    elif word in FAILED or word.startswith("OutOf"):
        status.phase, status.reason = "Failed", word
        state = State(running=StateDetail()) if ready else None  # READY counts only containers that run
    elif word in EXITED or re.fullmatch(r"(?:ExitCode|Signal):\d+", word):
        code = 0 if word == "Completed" else int(word[9:18]) if word.startswith("ExitCode:") else None
        state = State(terminated=StateDetail(reason=word, exit_code=code))
        # A container that is restarted shows its exit for a moment, in a pod that is still Running.
        goes_on = ready or (restarts or 0) >= (_LOOPING_RESTARTS if code == 0 else 1)
        is_lost = word == "ContainerStatusUnknown" and not ready
        status.phase = "Running" if goes_on and not is_lost else "Succeeded" if code == 0 else "Failed"
    elif word in ("Running", "NotReady") or (is_init and re.fullmatch(r"\d+/\d+", word)):
        # Init:0/1 is also what a pod shows while its sandbox or its volumes fail.
        status.phase, state = "Running", None if is_init else State(running=StateDetail())
    elif word in PHASES:
        status.phase = word
    elif word == "SchedulingGated":
        status.phase, status.conditions = "Pending", [Condition(type="PodScheduled", status="False", reason=word)]
    elif word:
        state = State(waiting=StateDetail(reason="RunContainerError" if " " in word else word))
        status.phase = "Running" if restarts or word == "CrashLoopBackOff" else "Pending"
    if is_init and status.reason is None and word != "ContainerStatusUnknown":
        status.phase = "Pending"
    if status.phase in ("Succeeded", "Failed"):
        is_ready = False
    if is_ready is not None:
        status.conditions = [*(status.conditions or ()), Condition(type="Ready", status=str(is_ready))]
    container = ContainerStatus(name="", ready=is_ready, restart_count=restarts, state=state)
    if is_init:
        status.init_container_statuses = [container]
    else:
        status.container_statuses = [container]
    row.printed.status, row.ready_count = cell, ready


def _read_extras(row: PrintedObject, words: list[str], header: Header | None) -> None:
    """The columns of -o wide and --show-labels."""
    columns = header.columns if header else ()
    if len(words) >= 2 and _ADDRESS.fullmatch(words[0]):
        node = words[1]
    else:
        node = words[0] if words and "NODE" in columns and not _ADDRESS.fullmatch(words[0]) else ""
    if re.fullmatch(MASKED_NAME, node) and node != "<none>":
        row.spec.node_name = node
    elif node == "<none>" and row.status.phase == "Pending" and row.printed.status == "Pending":
        row.status.conditions = [*(row.status.conditions or ()), Condition(type="PodScheduled", status="False")]
    gates = re.fullmatch(r"(\d{1,3})/(\d{1,3})", words[3]) if words[3:] else None
    if gates and gates[1] != gates[2] and row.status.conditions == [Condition("Ready", "True")]:
        row.status.conditions = [
            Condition("ContainersReady", "True"),
            Condition("Ready", "False", "ReadinessGatesNotReady"),
        ]
    if words and "=" in words[-1]:
        row.metadata.labels = labels(words[-1])
