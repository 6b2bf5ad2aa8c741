"""A table's header: which kind it lists, and how its rows fall into cells."""

import re
from functools import lru_cache

from msgspec import Struct

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text.commands import Command

FLAT_HEADER = (
    r"(?:(?:EVENT\s+)?(?:NAMESPACE\s+)?(?:NAME|LAST ?SEEN|FIRST ?SEEN)(?:\s+[A-Z][A-Z()_-]{1,30}+(?!\S)){2,20})"
)
_PHRASES = (
    *("LAST SEEN", "FIRST SEEN", "NOMINATED NODE", "READINESS GATES", "NODE SELECTOR", "LAST SCHEDULE"),
    *("TRIGGERED BY", "ACCESS MODES", "CREATED AT", "START TIME"),
    *("MIN AVAILABLE", "MAX UNAVAILABLE", "ALLOWED DISRUPTIONS"),
)
_TITLE = regex(rf"(?:{'|'.join(_PHRASES)})(?!\S)|[^\s|]+", re.IGNORECASE)
_SYNONYMS = {
    "NAME": ("POD", "PODNAME", "OBJECTNAME"),
    "NAMESPACE": ("NS", "PROJECT"),
    "STATUS": ("STATE", "PODSTATUS"),
    "NODE": ("NODENAME", "HOST"),
    "RESTARTS": ("RESTART", "RESTARTCOUNT"),
    "MESSAGE": ("MSG", "NOTE"),
    "LASTSEEN": ("TIME", "LAST", "LASTTIMESTAMP", "TIMESTAMP", "EVENTTIME"),
    "FIRSTSEEN": ("FIRST", "FIRSTTIMESTAMP"),
    "CREATED": ("CREATEDAT", "CREATION", "CREATIONTIMESTAMP", "CREATIONTIME"),
    "DELETED": ("DELETION", "DELETIONTIMESTAMP", "DELETIONTIME", "DELETING", "DELETEDAT"),
    "GRACE": ("DELETIONGRACEPERIODSECONDS",),
    "STARTTIME": ("START",),
    "SOURCE": ("FROM", "COMPONENT"),
    "SUBOBJECT": ("SUBOBJECTPATH", "FIELDPATH"),
}
_COLUMN_OF = {word: column for column, words in _SYNONYMS.items() for word in (column, *words)}
_COLUMN_OF |= {
    word: word for word in ("READY", "REASON", "PHASE", "AGE", "TYPE", "KIND", "COUNT", "FINALIZERS", "OBJECT")
}
# The first entry whose columns are all there names the kind.
_SIGNATURES = (
    ("Event", {"REASON", "MESSAGE", "LASTSEEN"}),
    ("Event", {"REASON", "MESSAGE", "TYPE"}),
    ("Event", {"REASON", "MESSAGE", "COUNT"}),
    ("Event", {"REASON", "MESSAGE", "KIND"}),
    ("Event", {"MESSAGE", "OBJECT"}),
    ("Pod", {"NAME", "RESTARTS"}),
    ("Node", {"NAME", "STATUS", "ROLES"}),
    ("ResourceQuota", {"NAME", "REQUEST", "LIMIT"}),
    ("PodDisruptionBudget", {"NAME", "ALLOWEDDISRUPTIONS"}),
    ("PersistentVolumeClaim", {"NAME", "STATUS", "VOLUME", "CAPACITY"}),
    ("DaemonSet", {"NAME", "DESIRED", "NODESELECTOR"}),
    ("DeploymentConfig", {"NAME", "REVISION", "DESIRED"}),
    ("Deployment", {"NAME", "UPTODATE", "AVAILABLE"}),
    ("CronJob", {"NAME", "SCHEDULE", "SUSPEND"}),
    ("Job", {"NAME", "COMPLETIONS"}),
    ("Job", {"NAME", "SUCCESSFUL"}),
    ("Build", {"NAME", "TYPE", "STATUS", "STARTED"}),
    ("CatalogSource", {"NAME", "DISPLAY", "PUBLISHER"}),
    ("ReplicaSet", {"NAME", "DESIRED", "CURRENT", "READY"}),
)
_EXACT = {
    ("NAME", "READY", "AGE"): "StatefulSet",
    ("NAME", "READY", "AGE", "CONTAINERS", "IMAGES"): "StatefulSet",
    ("NAME", "DESIRED", "CURRENT", "AGE"): "ReplicaSet",
    ("NAME", "STATUS", "AGE", "VERSION"): "Node",
    ("NAME", "READY", "STATUS", "AGE"): "Pod",
    ("NAME", "READY", "STATUS"): "Pod",
}
_LOOK_ALIKE = ("ReplicaSet", "ReplicationController", "StatefulSet")


class Header(Struct, frozen=True):
    columns: tuple[str, ...]
    starts: tuple[int, ...] = ()  # where each title begins, if the spacing has survived

    def kind(self, command: Command) -> str | None:
        present = set(self.columns)
        plain = tuple(column for column in self.columns if column not in ("NAMESPACE", "LABELS"))
        kind = next((kind for kind, needed in _SIGNATURES if needed <= present), None) or _EXACT.get(plain)
        if kind in _LOOK_ALIKE and command.kind in _LOOK_ALIKE:
            return command.kind
        if kind:
            return kind
        if command.verb == "get" and command.kind and (command.columns or present & {"STATUS", "PHASE", "MESSAGE"}):
            return command.kind
        if "NAME" in present and present & {"STATUS", "PHASE", "REASON", "DELETED"} and present <= {*_COLUMN_OF, "IP"}:
            # Namespaces and old nodes are listed as NAME STATUS AGE too, so the rows must decide.
            return "Pod" if present & {"NODE", "PHASE", "DELETED", "NAMESPACE", "REASON"} else None
        return None

    def cells(self, text: str) -> dict[str, str]:
        """A row's cells by column, without the empty ones."""
        cells = self._aligned(text) or split_cells(text)
        if len(cells) != len(self.columns) and "|" not in text:
            words = re.findall(r"\S+(?: \([^)]{1,40}\))?", text)
            last = len(self.columns) - 1
            cells = [*words[:last], " ".join(words[last:])]
        pairs = zip(self.columns, cells, strict=False)
        return {column: cell for column, cell in reversed([*pairs]) if cell not in ("", "<none>", "<nil>")}

    def _aligned(self, text: str) -> list[str] | None:
        inner = [start for start in self.starts[1:] if start < len(text)]
        if not inner or "|" in text[: inner[-1]] or any(text[start - 2 : start] != "  " for start in inner):
            return None
        ends = (*self.starts[1:], len(text))
        cells = [text[start:end].rstrip() for start, end in zip(self.starts, ends, strict=True)]
        return None if any(cell.startswith(" ") for cell in cells) else cells


def split_cells(text: str) -> list[str]:
    if " | " in text or text.startswith("|"):
        return [cell.strip() for cell in text.strip("|").split("|")]
    return re.split(r"\s{2,}|\t", text)


@lru_cache(256)  # every describe repeats the header of its events
def parse(text: str) -> Header | None:
    text = text.rstrip("-─ \t")  # its rule may have landed on the same line
    if len(text) > 1000 or not re.match(r"[|\s]*[A-Za-z]", text) or re.search(r"[:=,\d]", text):
        return None
    titles = [*_TITLE.finditer(text)]
    columns = tuple(_column(title[0]) for title in titles)
    known = sum(column in _COLUMN_OF for column in columns)
    is_shouted = text.isupper() and len(columns) >= 2 and bool({"NAME", "MESSAGE", "REASON"} & {*columns})
    is_worded = known >= 3 and known >= len(columns) - 3 and bool({"STATUS", "MESSAGE", "PHASE"} & {*columns})
    if not is_shouted and not (is_worded and (text.istitle() or "  " in text or "\t" in text or known == len(columns))):
        return None
    return Header(columns, tuple(title.start() for title in titles))


def of_command(command: Command, printed: Header | None) -> Header | None:
    """Custom columns are known by their paths, whatever titles they were given."""
    if not command.columns or (printed and len(printed.columns) != len(command.columns)):
        return printed
    columns = []
    for title, path in command.columns:
        leaf = _column(path.rpartition(".")[2])
        is_elsewhere = leaf in ("NAME", "KIND") and re.search(r"ownerReferences|[cC]ontainer", path)
        is_condition = "conditions" in path or "source" in path
        columns.append("" if is_elsewhere else leaf if leaf in _COLUMN_OF and not is_condition else _column(title))
    if command.kind == "Event":
        columns = ["LASTSEEN" if column == "CREATED" else column for column in columns]
    return Header(tuple(columns), printed.starts if printed else ())


def _column(title: str) -> str:
    word = re.sub(r"[^A-Z]", "", title.upper())
    return _COLUMN_OF.get(word, word)
