"""A table's header: which kind it lists, and how its rows fall into cells.

Each title gets one spelling, in capitals and without blanks, so that other tools' tables read as kubectl's do.

>>> header = parse("Pod     Ready   State   Restart-Count")
>>> header.columns, header.kind(Command())
(('NAME', 'READY', 'STATUS', 'RESTARTS'), 'Pod')
>>> header.cells("web-0   0/1     Error   3 (5s ago)")
{'RESTARTS': '3 (5s ago)', 'STATUS': 'Error', 'READY': '0/1', 'NAME': 'web-0'}
"""

import re
from functools import lru_cache

from msgspec import Struct

from podlife_kit.core.readers.text.commands import Command

_LONGEST_HEADER = 1000
_FEWEST_KNOWN_TITLES, _MOST_UNKNOWN_TITLES = 3, 3  # for a header that is not in capitals
_CELL_WITH_NOTE = re.compile(r"\S+(?: \([^)]{1,40}\))?")  # 3 (5s ago)
# The titles of several words.
_PHRASES = (
    *("LAST SEEN", "FIRST SEEN", "NOMINATED NODE", "READINESS GATES", "NODE SELECTOR", "LAST SCHEDULE"),
    *("TRIGGERED BY", "ACCESS MODES", "CREATED AT", "START TIME"),
    *("MIN AVAILABLE", "MAX UNAVAILABLE", "ALLOWED DISRUPTIONS"),
)
_TITLE = re.compile(rf"(?:{'|'.join(_PHRASES)})(?!\S)|[^\s|]+", re.IGNORECASE)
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
    ("Service", {"NAME", "CLUSTERIP", "EXTERNALIP"}),
    ("Service", {"NAME", "ADDRESSTYPE", "ENDPOINTS"}),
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
# These have too few columns to tell by some of them, so all must be the same.
_EXACT = {
    ("NAME", "READY", "AGE"): "StatefulSet",
    ("NAME", "READY", "AGE", "CONTAINERS", "IMAGES"): "StatefulSet",
    ("NAME", "DESIRED", "CURRENT", "AGE"): "ReplicaSet",
    ("NAME", "STATUS", "AGE", "VERSION"): "Node",
    ("NAME", "READY", "STATUS", "AGE"): "Pod",
    ("NAME", "READY", "STATUS"): "Pod",
    ("NAME", "ENDPOINTS", "AGE"): "Service",
}
_LOOK_ALIKE = ("ReplicaSet", "ReplicationController", "StatefulSet")  # only the command tells these apart


class Header(Struct, frozen=True):
    columns: tuple[str, ...]
    starts: tuple[int, ...] = ()  # where each title begins, if the spacing has survived

    def kind(self, command: Command) -> str | None:
        kind = self._kind_of_usual_table()
        if kind in _LOOK_ALIKE and command.kind in _LOOK_ALIKE:
            return command.kind
        if kind:
            return kind
        shows_state = {"STATUS", "PHASE", "MESSAGE"} & {*self.columns}
        if command.verb == "get" and command.kind not in ("Service", None) and (command.columns or shows_state):
            return command.kind
        return "Pod" if self._is_own_table_of_pods() else None

    def cells(self, text: str) -> dict[str, str]:
        """A row's cells by column, without the empty ones."""
        cells = self._aligned(text) or split_cells(text)
        if len(cells) != len(self.columns) and "|" not in text:  # the spacing is lost: each word is a cell
            words = _CELL_WITH_NOTE.findall(text)
            last = len(self.columns) - 1
            cells = [*words[:last], " ".join(words[last:])]
        pairs = zip(self.columns, cells, strict=False)
        return {column: cell for column, cell in reversed([*pairs]) if cell not in ("", "<none>", "<nil>")}

    def _kind_of_usual_table(self) -> str | None:
        present = set(self.columns)
        plain = tuple(column for column in self.columns if column not in ("NAMESPACE", "LABELS"))
        return next((kind for kind, needed in _SIGNATURES if needed <= present), None) or _EXACT.get(plain)

    def _is_own_table_of_pods(self) -> bool:
        """Such as NAME PHASE NODE. NAME STATUS AGE is not enough: namespaces and old nodes are listed so too."""
        present = set(self.columns)
        is_understood = "NAME" in present and present <= {*_COLUMN_OF, "IP"}
        shows_state = present & {"STATUS", "PHASE", "REASON", "DELETED"}
        return bool(is_understood and shows_state and present & {"NODE", "PHASE", "DELETED", "NAMESPACE", "REASON"})

    def _aligned(self, text: str) -> list[str] | None:
        """The cells under the titles, if the row still lines up with them. Only so can an empty cell be seen."""
        inner = [start for start in self.starts[1:] if start < len(text)]
        if not inner or "|" in text[: inner[-1]] or any(text[start - 2 : start] != "  " for start in inner):
            return None
        ends = (*self.starts[1:], len(text))
        cells = [text[start:end].rstrip() for start, end in zip(self.starts, ends, strict=True)]
        return None if any(cell.startswith(" ") for cell in cells) else cells


def split_cells(text: str) -> list[str]:
    """At the bars of a Markdown table, or else at gaps."""
    if " | " in text or text.startswith("|"):
        return [cell.strip() for cell in text.strip("|").split("|")]
    return re.split(r"\s{2,}|\t", text)


@lru_cache(256)  # every describe repeats the header of its events
def parse(text: str) -> Header | None:
    text = text.rstrip("-─ \t")  # its rule may have landed on the same line
    if len(text) > _LONGEST_HEADER or not re.match(r"[|\s]*[A-Za-z]", text) or re.search(r"[:=,\d]", text):
        return None
    titles = [*_TITLE.finditer(text)]
    columns = tuple(_column(title[0]) for title in titles)
    is_in_capitals = text.isupper() and len(columns) >= 2 and bool({"NAME", "MESSAGE", "REASON"} & {*columns})
    if is_in_capitals or _are_titles_in_words(text, columns):
        return Header(columns, tuple(title.start() for title in titles))
    return None


def of_command(command: Command, printed: Header | None) -> Header | None:
    """The header that `-o custom-columns` stands for, whatever titles it gave. Without that, the printed one."""
    if not command.columns or (printed and len(printed.columns) != len(command.columns)):
        return printed
    columns = [_custom_column(title, path) for title, path in command.columns]
    if command.kind == "Event":
        columns = ["LASTSEEN" if column == "CREATED" else column for column in columns]
    return Header(tuple(columns), printed.starts if printed else ())


def _are_titles_in_words(text: str, columns: tuple[str, ...]) -> bool:
    """`Type  Reason  Age  From  Message` is a header. `the pod status and reason` is not, for all its known words."""
    known = sum(column in _COLUMN_OF for column in columns)
    if known < _FEWEST_KNOWN_TITLES or len(columns) - known > _MOST_UNKNOWN_TITLES:
        return False
    is_no_sentence = text.istitle() or "  " in text or "\t" in text or known == len(columns)
    return is_no_sentence and bool({"STATUS", "MESSAGE", "PHASE"} & {*columns})


def _custom_column(title: str, path: str) -> str:
    """`WHERE:.spec.nodeName` is NODE, by the path's last key. The title counts only where that key is ambiguous."""
    last_key = _column(path.rpartition(".")[2])
    if last_key in ("NAME", "KIND") and re.search(r"ownerReferences|[cC]ontainer", path):
        return ""  # it is not the object's own
    is_ambiguous = "conditions" in path or "source" in path
    return last_key if last_key in _COLUMN_OF and not is_ambiguous else _column(title)


def _column(title: str) -> str:
    word = re.sub(r"[^A-Z]", "", title.upper())
    return _COLUMN_OF.get(word, word)
