"""A log's lines without its stack frames, each with the level that the program gave it.

    2024-05-06 10:00:00 ERROR 1 --- [main] o.s.boot.SpringApplication : Application run failed
    time="2024-05-06T10:00:00Z" level=fatal msg="no route to db"
    F0506 10:00:00.000000       1 main.go:41] no route to db
    {"severity": "error", "message": "cannot start", "error": "no route to db"}

Indentation is not relied on, since trackers and log collectors lose it.
"""

import re
from collections.abc import Iterator
from enum import Enum
from typing import Any, NamedTuple

import msgspec


class Level(Enum):
    HARMLESS = "trace debug dbg dbug info inf notice note log system i d 10 20 30"
    WARNING = "warn warning wrn w 40"
    ERROR = "error erro err eror fail severe e 50"  # the numbers are those of Node's pino and bunyan
    FATAL = "fatal fata ftl panic crit critical emerg alert f 60"


_LEVELS = {word: level for level in Level for word in level.value.split()}
_WORD = "|".join(word for word in _LEVELS if word.isalpha() and word[1:])
_LEVEL = re.compile(
    r"^([IWEF])\d{4} \d\d:"  # klog
    rf"|\b(?:level|lvl|severity)=\"?((?i:{_WORD}))\b"
    rf"|\[ ?((?i:{_WORD})) *\]"  # [emerg]
    rf"|(?<![\w./=-])({_WORD.upper()})(?![\w./=-])"
    rf"|(?:^|\t)(?!log:)((?i:{_WORD}))[:\t]"  # warning: ..., and zap's columns
)
_LEVEL_WITHIN = 120  # characters; further on, such a word is part of the message
_LEVEL_KEYS = ("level", "severity", "levelname", "log.level", "lvl", "@level", "LogLevel", "s")
_MESSAGE_KEYS = ("msg", "message", "@message", "Message", "event")
_ERROR_KEYS = ("error", "err", "reason", "cause", "exception", "exc_info", "thrown")
_PYTHON_FRAME = re.compile(r'File "[^"]*", line \d+')
# A program that is given a wrong flag says so, and then lists all its flags. Go explains each on the next line.
_GO_FLAG = re.compile(r"-[a-z][\w.-]*(?: \w+)?")
_FLAG = re.compile(rf"--?[a-zA-Z]\S*(?: \S+){{0,2}}(?:  |\t)|{_GO_FLAG.pattern}$")
_FRAME = re.compile(
    rf"{_PYTHON_FRAME.pattern}"
    r"|at (?:async |new )?\S+(?: ?\(| \[as |:\d+)|\.\.\. \d+ (?:more|common frames)|--- End of "  # Java, Node, .NET
    r"|goroutine \d+ |created by |\S+\.(?:go|s):\d+(?: \+0x| fp=|$)"  # Go
    r"|[\w./@%-]+(?:\.\(\*?[\w\[\].]+\)[\w.]*)?\([^\"']*\)$"  # its calls: main.(*Server).Run(0xc0001)
    r"|from \S+:\d+:in |#\d+ \S|\d+: +(?:0x|<|\w+::)"  # Ruby, PHP, Rust
    r"|\W*$"  # blank, or only a rule or carets
)
_DECORATION = re.compile(
    r"\x1b\[[\d;]*[A-Za-z]"  # colours
    r"|^\d{4}-\d\d-\d\dT[\d:]{8}\.\d+(?:Z|[+-][\d:]{5})(?: |$)"  # as `kubectl logs --timestamps` and must-gathers add
    r"|ERROR: logging before flag\.Parse: "  # glog, before a line of any level
)
_LONGEST_LINE = 8000


class Entry(NamedTuple):
    line: int  # from 0
    level: Level | None
    text: str


def entries_backwards(log: str) -> Iterator[Entry]:
    lines = log.split("\n")
    for number in reversed(range(len(lines))):
        above, text = lines[number - 1] if number else "", _bare(lines[number])
        if record := _json_record(text):
            yield _from_json(number, record, text)
        elif not (_is_frame(above, text) or _is_help(above, text)):
            found = _LEVEL.search(text[:_LEVEL_WITHIN])
            yield Entry(number, _LEVELS[found[found.lastindex or 0].lower()] if found else None, text[:_LONGEST_LINE])


def _bare(line: str) -> str:
    return _DECORATION.sub("", line).strip()


def _is_frame(above: str, text: str) -> bool:
    return bool(_FRAME.match(text[:_LONGEST_LINE])) or _is_python_source(above, text)


def _is_help(above: str, text: str) -> bool:
    """A line such as `--port is required` is none."""
    return bool(_FLAG.match(text) or _GO_FLAG.fullmatch(_bare(above)))


def _is_python_source(above: str, text: str) -> bool:
    """Python prints each frame's code under it, unless it has none. Then the exception may follow at once."""
    return bool(_PYTHON_FRAME.match(_bare(above))) and not re.match(r"[\w.]+: |\w+Error$", text)


def _json_record(text: str) -> dict[str, Any] | None:
    try:
        return msgspec.json.decode(text, type=dict[str, Any]) if text.startswith("{") else None
    except (ValueError, RecursionError):
        return None


def _from_json(number: int, record: dict[str, Any], line: str) -> Entry:
    """Its message and its error. The other fields are mostly IDs, which would bury them."""
    level = next((str(record[key]).lower() for key in _LEVEL_KEYS if key in record), "")
    parts = dict.fromkeys(filter(None, (_said(record.get(key)) for key in (*_MESSAGE_KEYS, *_ERROR_KEYS))))
    if isinstance(details := record.get("attr"), dict):  # MongoDB's
        parts |= dict.fromkeys(filter(None, [_said(details.get("error"))]))
    return Entry(number, _LEVELS.get(level), (": ".join(parts) or line)[:_LONGEST_LINE])


def _said(value: object) -> str:
    """A field's text, on one line. It may be an error as an object, or a whole stack trace."""
    if isinstance(value, dict):
        value = value.get("message") or value.get("errmsg")
    if not isinstance(value, str):
        return ""
    lines = [line.strip() for line in value.splitlines()]
    return " ".join(line for above, line in zip(["", *lines], lines, strict=False) if not _is_frame(above, line))
