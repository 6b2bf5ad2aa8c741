"""What a kubectl or oc command line says of the output under it."""

import re

from msgspec import Struct

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.text.names import NAME, kind_of, split_reference

PROGRAM = r"(?<![\w.-])(?:(?:microk8s\.)?kubectl(?:\.exe|\.sh)?|kubecolor|osc|oc|kc|k)"
_FLAGS = r"(?:\s+-\S{1,200}+(?:\s+(?!get\b|describe\b|events\b)[^\s-]\S{0,200}+)?){0,6}"
COMMAND = rf"{PROGRAM}{_FLAGS}\s+(?:get|describe|events)\b"

_COMMAND = regex(COMMAND)
_PROMPT = regex(
    rf"(?:\^C)?(?:\[?[\w.-]{{1,60}}@[^$#]{{1,120}}[$#]|PS [^>]{{1,120}}>|[$%\u276f➜]|╰─\S{{0,3}})(?:\s|$)|{PROGRAM} "
)
_FILTERS = frozenset(("-l", "--selector", "--field-selector", "--for", "--types"))
_WITH_VALUE = {
    *_FILTERS,
    *("-n", "--namespace", "-o", "--output", "--context", "--kubeconfig", "--sort-by", "-L", "--cluster", "--user"),
    *("--as", "-f", "-s", "--server"),
}
_HARMLESS_PIPE = regex(r"\s*(?:sort|ts|tee|cat|less|more|column|while)\b")


class Command(Struct, frozen=True):
    verb: str = ""
    kind: str | None = None
    name: str | None = None
    namespace: str | None = None
    all_namespaces: bool = False
    watches: bool = False
    filters: str = ""  # selectors, names and pipes: whatever may have held rows back
    about: tuple[str | None, str] | None = None  # the object that events were selected by
    columns: tuple[tuple[str, str], ...] = ()  # the titles and paths of custom columns
    context: str | None = None


NO_COMMAND = Command()


def is_prompt(text: str) -> bool:
    return bool(_PROMPT.match(text))


def parse(text: str) -> Command | None:
    """The last listing command in a line, be it behind a prompt or in a sentence."""
    found = [*_COMMAND.finditer(text)]
    if not found:
        return None
    line = re.split(r"[`;]|&&|\s>|\s#|\s{3,}\S+: ", text[found[-1].start() :][:1000], maxsplit=1)[0]
    call, *pipes = line.split("|")
    flags, (verb, *words) = _arguments([word.strip("'\"") for word in call.split()[1:]])
    if verb == "events":
        words = ["events"]
    resource, *names = words or [""]
    kind = kind_of(resource.rstrip(":.,"))
    if "/" in resource:
        kind, first = split_reference(resource)
        names = [first]
    name = names[0].rstrip(":.,") if names and re.fullmatch(NAME, names[0].rstrip(":.,")) else None
    is_prose = len(names) > 1 and names[0].isalpha()  # as in "the kubectl get pod output shows"
    namespace = re.match(rf"{NAME}(?![\w<{{])", flags.get("-n") or flags.get("--namespace") or "")
    output = flags.get("-o") or flags.get("--output") or ""
    filters = [flags[flag] for flag in sorted(_FILTERS & flags.keys())]
    filters += [
        name or "",
        *(pipe.strip() for pipe in pipes if not _HARMLESS_PIPE.match(pipe)),
    ]
    return Command(
        verb="get" if verb == "events" else verb,
        kind=kind,
        name=None if is_prose else name,
        namespace=namespace[0].rstrip(".") if namespace else None,
        all_namespaces="-A" in flags or "--all-namespaces" in flags,
        watches=bool({"-w", "--watch", "--watch-only", "-Aw", "-wA"} & flags.keys()),
        filters=" ".join(filter(None, filters)),
        about=_selected(flags),
        columns=tuple(re.findall(r"([\w -]{1,40}):([^,]+)", output.partition("custom-columns=")[2])),
        context=flags.get("--context") or flags.get("--kubeconfig"),
    )


def _arguments(words: list[str]) -> tuple[dict[str, str], list[str]]:
    flags, positional, rest = {}, [], iter(words)
    for word in rest:
        flag, equals, value = word.partition("=")
        if not word.startswith("-"):
            positional.append(word)
        elif flag in _WITH_VALUE:
            flags[flag] = value.strip("'\"") if equals else next(rest, "")
        elif word[:2] in _WITH_VALUE:
            flags[word[:2]] = word[2:]
        else:
            flags[flag] = value
    return flags, positional or [""]


def _selected(flags: dict[str, str]) -> tuple[str | None, str] | None:
    if re.fullmatch(rf"[\w.]+/{NAME}", flags.get("--for", "")):
        return split_reference(flags["--for"])
    selector = flags.get("--field-selector", "")
    name = re.search(rf"(?:involvedObject|regarding)\.name==?({NAME})", selector)
    kind = re.search(r"(?:involvedObject|regarding)\.kind==?(\w+)", selector)
    return (kind[1] if kind else None, name[1]) if name else None
