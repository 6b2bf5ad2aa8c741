"""The command that would settle an `unknown`. It never asks for what was already given."""

from collections.abc import Iterable

from podlife_kit.core.capture.expressions import Row
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.window import watched_s
from podlife_kit.core.judge.declaration import Check
from podlife_kit.core.judge.templates import command
from podlife_kit.core.kube.kinds import KINDS, WORKLOAD_KINDS

RECORD = "podlife record --out run.jsonl"
# Not ConfigMaps and Secrets: kubectl would write their data into the file.
_OF_A_DUMP = [name for name, kind in KINDS.items() if kind.is_built_in and kind.requested == "whole"]


def command_to_tell(check: Check, capture: Capture, row: Row) -> str | None:
    """First the objects, then the kinds that they lack, then a recording. With all of those, nothing is left to ask."""
    own = command(check.collect, row)
    if not _has_whole_pods(capture):
        return own or _get(_OF_A_DUMP, capture, "dump.json")
    lacking = _lacking((*check.needs, "Event"), capture)
    if check.collect != RECORD and own and _lacking(("Event", "Node", "Deployment"), capture):
        return own
    if check.collect != RECORD and lacking:
        return _get(lacking, capture, "more.json")
    return None if watched_s(capture) else RECORD


def _has_whole_pods(capture: Capture) -> bool:
    """They were listed as objects, or described. A table's rows do not do."""
    return "Pod" in capture.listed and bool(capture.pods["shows_spec"].all())


def _lacking(kinds: Iterable[str], capture: Capture) -> list[str]:
    # A dump that has one kind of workload has the others too, though it may show none of them.
    given = capture.listed.union(WORKLOAD_KINDS) if capture.listed.intersection(WORKLOAD_KINDS) else capture.listed
    return [kind for kind in dict.fromkeys(kinds) if kind not in given]


def _get(kinds: Iterable[str], capture: Capture, file: str) -> str | None:
    names = ",".join(KINDS[kind].short or KINDS[kind].plural for kind in kinds)
    scope = "" if capture.namespace else " -A"
    return command(
        f"{{kubectl}} get {names}{scope} -o json --show-managed-fields > {file}", {"namespace": capture.namespace}
    )
