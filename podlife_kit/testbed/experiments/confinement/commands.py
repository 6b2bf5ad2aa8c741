"""The commands and flags of kubectl that a step may use, and its words read as kubectl reads them.

>>> parse(["logs", "-pcapp", "web", "--tail", "5"])
KubectlCall(verb='logs', operands=['web'], flags=[('--previous', ''), ('--container', 'app'), ('--tail', '5')])
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from podlife_kit.common.errors import PodlifeError, not_among

# -l|--selector= is one flag with two spellings, which takes a value. One without = never takes the next word.
_EVERYWHERE = "--request-timeout= -v|--v="
_PRINT = "-o|--output= --template="
_WRITE = f"{_PRINT} --dry-run --field-manager="
_FILES = "-f|--filename= -R|--recursive"
_SELECT = f"{_FILES} -l|--selector="
_CREATE = f"{_WRITE} --save-config --validate"
_REMOVE = "--cascade --force --grace-period= --timeout= --wait"
_ENTER = "-c|--container= -i|--stdin -t|--tty -q|--quiet"
_FROM = "--from-literal= --from-file= --from-env-file="
_MARK = f"{_WRITE} {_SELECT} --all --field-selector= --overwrite --list"
_OVERRIDE = "--overrides= --override-type="

COMMANDS = {
    "annotate": _MARK,
    "api-resources": "-o|--output= --api-group= --namespaced --no-headers --verbs=",
    "api-versions": "",
    "apply": f"{_WRITE} {_SELECT} {_REMOVE} --server-side --force-conflicts --overwrite --validate --subresource=",
    "attach": f"{_ENTER} --pod-running-timeout=",
    "auth can-i": "--list -q|--quiet --subresource=",
    "autoscale": f"{_WRITE} {_FILES} --min= --max= --cpu= --cpu-percent= --memory= --name=",
    "cordon": "-l|--selector= --dry-run",
    "cp": "-c|--container= --no-preserve --retries=",
    "create": f"{_CREATE} {_SELECT} --raw=",
    "create configmap": f"{_CREATE} {_FROM}",
    "create cronjob": f"{_CREATE} --image= --restart= --schedule=",
    "create deployment": f"{_CREATE} --image= --port= -r|--replicas=",
    "create job": f"{_CREATE} --image= --from=",
    "create poddisruptionbudget": f"{_CREATE} --selector= --min-available= --max-unavailable=",
    "create priorityclass": f"{_CREATE} --value= --description= --global-default --preemption-policy=",
    "create quota": f"{_CREATE} --hard= --scopes=",
    "create role": f"{_CREATE} --verb= --resource= --resource-name=",
    "create rolebinding": f"{_CREATE} --role= --clusterrole= --serviceaccount=",
    "create secret docker-registry": f"{_CREATE} --docker-server= --docker-username= --docker-password=",
    "create secret generic": f"{_CREATE} {_FROM} --type=",
    "create service clusterip": f"{_CREATE} --tcp= --clusterip=",
    "create service nodeport": f"{_CREATE} --tcp= --node-port=",
    "create serviceaccount": _CREATE,
    "debug": f"{_ENTER} --image= --image-pull-policy= --env= --target= --profile= --attach --copy-to= --replace "
    "--set-image= --share-processes --same-node",
    "delete": f"{_SELECT} {_REMOVE} -o|--output= --dry-run --all --field-selector= --ignore-not-found --now --raw=",
    "describe": f"{_SELECT} -A|--all-namespaces --show-events",
    "drain": "-l|--selector= --dry-run --pod-selector= --force --grace-period= --timeout= --ignore-daemonsets "
    "--delete-emptydir-data --disable-eviction --skip-wait-for-delete-timeout=",
    "events": f"{_PRINT} -A|--all-namespaces --for= --types= --no-headers -w|--watch",
    "exec": f"{_ENTER} --pod-running-timeout=",
    "explain": "--api-version= --recursive",
    "expose": f"{_WRITE} {_FILES} {_OVERRIDE} --name= --port= --target-port= --protocol= --type= --selector= "
    "-l|--labels= --cluster-ip= --session-affinity=",
    "get": f"{_PRINT} {_SELECT} -A|--all-namespaces --field-selector= --ignore-not-found --no-headers --sort-by= "
    "-L|--label-columns= --show-labels --show-kind --show-managed-fields --subresource= --chunk-size= --raw= "
    "-w|--watch --watch-only --output-watch-events",
    "label": _MARK,
    "logs": "-c|--container= -l|--selector= -f|--follow -p|--previous --all-containers --all-pods --ignore-errors "
    "--prefix --timestamps --tail= --since= --since-time= --limit-bytes= --max-log-requests= --pod-running-timeout=",
    "patch": f"{_WRITE} {_FILES} -p|--patch= --patch-file= --type= --subresource=",
    "replace": f"{_CREATE} {_FILES} {_REMOVE} --subresource= --raw=",
    "rollout history": f"{_PRINT} {_SELECT} --revision=",
    "rollout pause": f"{_PRINT} {_SELECT}",
    "rollout restart": f"{_PRINT} {_SELECT}",
    "rollout resume": f"{_PRINT} {_SELECT}",
    "rollout status": f"{_SELECT} --revision= --timeout= -w|--watch",
    "rollout undo": f"{_PRINT} {_SELECT} --dry-run --to-revision=",
    "run": f"{_WRITE} {_REMOVE} {_OVERRIDE} --image= --image-pull-policy= --command --env= --port= --expose "
    "--restart= -l|--labels= --annotations= --attach --rm -i|--stdin -t|--tty -q|--quiet --pod-running-timeout=",
    "scale": f"{_PRINT} {_SELECT} --dry-run --all --replicas= --current-replicas= --timeout=",
    "set env": f"{_WRITE} {_SELECT} --all -c|--containers= -e|--env= --from= --keys= --prefix= --overwrite --list",
    "set image": f"{_WRITE} {_SELECT} --all",
    "set resources": f"{_WRITE} {_SELECT} --all -c|--containers= --limits= --requests=",
    "set selector": f"{_WRITE} {_FILES} --all",
    "set serviceaccount": f"{_WRITE} {_FILES} --all",
    "taint": f"{_WRITE} -l|--selector= --all --overwrite",
    "top pod": "-l|--selector= --containers --no-headers --sort-by=",
    "uncordon": "-l|--selector= --dry-run",
    "version": "-o|--output= --client",
    "wait": f"{_PRINT} {_SELECT} --all --field-selector= --for= --timeout=",
}
_ALIASES = {
    "create cj": "create cronjob",
    "create cm": "create configmap",
    "create deploy": "create deployment",
    "create pc": "create priorityclass",
    "create pdb": "create poddisruptionbudget",
    "create resourcequota": "create quota",
    "create sa": "create serviceaccount",
    "create svc clusterip": "create service clusterip",
    "create svc nodeport": "create service nodeport",
    "set sa": "set serviceaccount",
    "top pods": "top pod",
}
_LONGEST_VERB = 3
# After --, these take a container's command. The others take more operands, as in `delete -- namespace shop`.
_WITH_COMMAND = ("exec", "run", "debug", "create cronjob", "create deployment", "create job")
_SHELL = re.compile(r"[|&;]+|\d?[<>]+.*")


@dataclass
class KubectlCall:
    verb: str
    operands: list[str] = field(default_factory=list)
    flags: list[tuple[str, str]] = field(default_factory=list)  # by their long names, with their values


def parse(words: Sequence[str]) -> KubectlCall:
    """Refuses a command or a flag that is not listed."""
    verb, rest = _verb(words)
    command = KubectlCall(verb)
    for word in rest:
        if word == "--":
            command.operands += [] if verb in _WITH_COMMAND else rest
            break
        if _SHELL.fullmatch(word):
            raise PodlifeError(f"steps use no shell, so {word} means nothing here")
        if word.startswith("--"):
            command.flags.append(_long_flag(verb, word, rest))
        elif word.startswith("-") and word != "-":
            command.flags += _short_flags(verb, word[1:], rest)
        else:
            command.operands.append(word)
    return command


def _verb(words: Sequence[str]) -> tuple[str, Iterator[str]]:
    """The command, which may be several words, and the words after it."""
    if not words or words[0].startswith("-"):
        raise PodlifeError("kubectl's words must begin with a command, such as get or delete")
    for length in range(_LONGEST_VERB, 0, -1):
        spelled = " ".join(words[:length])
        verb = _ALIASES.get(spelled, spelled)
        if verb in COMMANDS and len(verb.split()) == length:
            return verb, iter(words[length:])
    family = [verb for verb in COMMANDS if verb.split()[0] == words[0]]
    valid = family or {verb.split()[0] for verb in COMMANDS}
    raise not_among("command for a step", " ".join(words[: 2 if family else 1]), valid)


def _long_flag(verb: str, word: str, rest: Iterator[str]) -> tuple[str, str]:
    """--tail=5, --tail 5, --wait or --wait=false"""
    spelled, equals, value = word.partition("=")
    name, takes_value = _known(verb, spelled)
    return name, next(rest, "") if takes_value and not equals else value


def _short_flags(verb: str, letters: str, rest: Iterator[str]) -> Iterator[tuple[str, str]]:
    """-it, -c app, -capp, -c=app or -itc app"""
    while letters:
        name, takes_value = _known(verb, f"-{letters[0]}")
        letters = letters[1:]
        if takes_value or letters.startswith("="):
            yield name, letters.removeprefix("=") if letters else next(rest, "")
            return
        yield name, ""


def _known(verb: str, spelled: str) -> tuple[str, bool]:
    """A flag's long name, and whether it takes a value."""
    names = []
    for flag in f"{COMMANDS[verb]} {_EVERYWHERE}".split():
        spellings = flag.removesuffix("=").split("|")
        if spelled in spellings:
            return spellings[-1], flag.endswith("=")
        names.append(spellings[-1])
    if spelled in ("-n", "--namespace", "-A", "--all-namespaces"):
        raise PodlifeError(f"steps run in the one namespace that is recorded: leave out {spelled}")
    known = ", ".join(sorted(names))
    raise PodlifeError(f"in a step, kubectl {verb} cannot take {spelled}. Known to stay inside the run: {known}")
