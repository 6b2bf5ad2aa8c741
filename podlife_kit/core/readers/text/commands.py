"""What a kubectl or oc command line says of the output under it."""

import re

from msgspec import Struct

from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.text.names import NAME, kind_of, split_reference

_PROGRAM = r"(?<![\w.-])(?:(?:microk8s\.)?kubectl(?:\.exe|\.sh)?|kubecolor|osc|oc|kc|k)"
_FLAGS = r"(?:\s+-\S{1,200}+(?:\s+(?!get\b|describe\b|events\b)[^\s-]\S{0,200}+)?){0,6}"  # -n shop --context=prod
COMMAND = re.compile(rf"{_PROGRAM}{_FLAGS}\s+(?:get|describe|events)\b")
_LOGS_COMMAND = re.compile(rf"{_PROGRAM}{_FLAGS}\s+logs\s")
_PROMPT = re.compile(
    r"(?:\^C)?(?:\[?[\w.-]{1,60}@[^$#]{1,120}[$#]"  # [ada@host ~]$
    r"|(?:PS |[A-Z]:\\)[^>]{0,120}>"  # PS C:\Users\ada>, or the same without PS
    r"|[$%\u276f➜]|╰─\S{0,3})(?:\s|$)"
    rf"|{_PROGRAM} "  # a command that was copied without its prompt
)
# A backtick, the next command, a redirection, a comment, or the host's name that `watch` prints far to the right.
_END_OF_COMMAND = re.compile(r"[`;]|&&|\s>|\s#|\s{3,}\S+: ")
_LONGEST_COMMAND = 1000
_CUSTOM_COLUMN = re.compile(r"([\w -]{1,40}):([^,]+)")  # NODE:.spec.nodeName
_FILTERS = frozenset(("-l", "--selector", "--field-selector", "--for", "--types"))
_WITH_VALUE = {
    *_FILTERS,
    *("-n", "--namespace", "-o", "--output", "--context", "--kubeconfig", "--sort-by", "-L", "--cluster", "--user"),
    *("--as", "-f", "-s", "--server", "-c", "--container", "--tail", "--since", "--since-time"),
}
_HARMLESS_PIPE = re.compile(r"\s*(?:sort|ts|tee|cat|less|more|column|while)\b")  # these drop no rows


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
    """The last listing command in a line, be it behind a prompt or in a sentence.

    >>> command = parse("[ada@host ~]$ oc -n shop get po -w | grep web")
    >>> command.kind, command.namespace, command.watches, command.filters
    ('Pod', 'shop', True, 'grep web')
    """
    found = [*COMMAND.finditer(text)]
    if not found:
        return None
    line = _END_OF_COMMAND.split(text[found[-1].start() :][:_LONGEST_COMMAND], maxsplit=1)[0]
    call, *pipes = line.split("|")
    flags, (verb, *words) = _arguments([word.strip("'\"") for word in call.split()[1:]])
    if verb == "events":  # `kubectl events` lists what `kubectl get events` does
        verb, words = "get", ["events"]
    kind, names = _resource(words)
    name = _first_name(names)
    is_prose = len(names) > 1 and names[0].isalpha()  # as in "the kubectl get pod output shows"
    output = flags.get("-o") or flags.get("--output", "")
    return Command(
        verb=verb,
        kind=kind,
        name=None if is_prose else name,
        namespace=_namespace(flags),
        all_namespaces="-A" in flags or "--all-namespaces" in flags,
        watches=bool({"-w", "--watch", "--watch-only", "-Aw", "-wA"} & flags.keys()),
        filters=_filters(flags, name, pipes),
        about=_selected(flags),
        columns=tuple(_CUSTOM_COLUMN.findall(output.partition("custom-columns=")[2])),
        context=flags.get("--context") or flags.get("--kubeconfig"),
    )


def parse_logs(text: str) -> Quote | None:
    """Whose log a `kubectl logs` in this line asks for.

    >>> whose = parse_logs("$ kubectl -n shop logs -f deploy/web -c app -p | tail")
    >>> whose.namespace, whose.pod, whose.container, whose.run
    ('shop', 'Deployment/web', 'app', 'previous')
    """
    found = _LOGS_COMMAND.search(text)
    if not found:
        return None
    call = _END_OF_COMMAND.split(text[found.start() :][:_LONGEST_COMMAND], maxsplit=1)[0].partition("|")[0]
    # Here -f follows the log, and takes no file.
    flags, (_, *words) = _arguments([word.strip("'\"") for word in call.split()[1:] if word != "-f"])
    kind, name = split_reference(words[0]) if words and "/" in words[0] else ("Pod", _first_name(words))
    if not (kind and name):
        return None
    second_word = _first_name(words[1:]) if is_prompt(text) else None  # in a sentence, it is no container
    container = flags.get("-c") or flags.get("--container") or second_word
    whose = Quote(name if kind == "Pod" else f"{kind}/{name}", _namespace(flags), container)
    whose.run = "previous" if flags.get("-p", flags.get("--previous")) in ("", "true") else "current"
    return whose


def _arguments(words: list[str]) -> tuple[dict[str, str], list[str]]:
    """The flags with their values, as `-n shop`, `-n=shop` or `-nshop`, and the other words."""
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


def _resource(words: list[str]) -> tuple[str | None, list[str]]:
    """The kind and the names in `pods web-0 web-1`, or in `pod/web-0`."""
    resource, *names = words or [""]
    if "/" in resource:
        kind, name = split_reference(resource)
        return kind, [name]
    return kind_of(resource.rstrip(":.,")), names


def _first_name(names: list[str]) -> str | None:
    name = names[0].rstrip(":.,") if names else ""
    return name if re.fullmatch(NAME, name) else None


def _namespace(flags: dict[str, str]) -> str | None:
    """None for a placeholder, such as `$NS` or `team-<x>`."""
    found = re.match(rf"{NAME}(?![\w<{{])", flags.get("-n") or flags.get("--namespace", ""))
    return found[0].rstrip(".") if found else None


def _filters(flags: dict[str, str], name: str | None, pipes: list[str]) -> str:
    selectors = [flags[flag] for flag in sorted(_FILTERS & flags.keys())]
    dropping = [pipe.strip() for pipe in pipes if not _HARMLESS_PIPE.match(pipe)]
    return " ".join(filter(None, [*selectors, name, *dropping]))


def _selected(flags: dict[str, str]) -> tuple[str | None, str] | None:
    """The object of `--for pod/web-0`, or of `--field-selector involvedObject.name=web-0`."""
    if re.fullmatch(rf"[\w.]+/{NAME}", flags.get("--for", "")):
        return split_reference(flags["--for"])
    selector = flags.get("--field-selector", "")
    name = re.search(rf"(?:involvedObject|regarding)\.name==?({NAME})", selector)
    kind = re.search(r"(?:involvedObject|regarding)\.kind==?(\w+)", selector)
    if not name:
        return None
    return kind[1] if kind else None, name[1]
