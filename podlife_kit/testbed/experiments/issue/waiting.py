"""Turns an `until` query into words, and into a command where kubectl can ask the same."""

import re
import shlex

_SIMPLE = re.compile(r"SELECT [\w*, ]+ FROM (?P<table>\w+)(?: WHERE (?P<where>.+))?", re.IGNORECASE)
_NOT_SIMPLE = re.compile(r"\b(?:SELECT|OR|BETWEEN|GROUP|ORDER|LIMIT)\b", re.IGNORECASE)
_AND = re.compile(r" AND (?=(?:[^']*'[^']*')*[^']*$)", re.IGNORECASE)  # outside quotes
_COMPARISON = re.compile(r"(\w+) ?(!=|<>|>=|<=|=|>|<|NOT IN\b|IN\b) ?(.+)")
_VERBS = {"=": "is", "!=": "is not", "<>": "is not", "IN": "is one of", "NOT IN": "is none of"}
_VERBS |= {">=": "is at least", "<=": "is at most", ">": "is past", "<": "is under"}
_PHRASES = {"change = 'DELETED'": "it is gone", "change != 'DELETED'": "it is still there"}
_ONE_OF = {"pods": "a pod", "containers": "a container", "nodes": "a node", "events": "an event", "quotas": "a quota"}
_SELECTABLE = {"name": "metadata.name", "node": "spec.nodeName", "phase": "status.phase"}


def in_words(query: str) -> str:
    """
    >>> in_words("SELECT pod FROM containers WHERE state = 'running' AND restarts >= 2 AND NOT ready")
    "there is a container where state is 'running', and restarts is at least 2, and it is not ready"
    """
    table, conditions = _parsed(query)
    if table not in _ONE_OF:
        return f"this, asked of the objects' history, has an answer: {' '.join(query.split())}"
    where = ", and ".join(map(_condition_in_words, conditions))
    return f"there is {_ONE_OF[table]}{where and ' where '}{where}"


def as_command(query: str, kubectl: str) -> str | None:
    """Only for pods, by their name, node, phase and readiness.

    >>> print(as_command("SELECT name FROM pods WHERE phase = 'Failed'", "kubectl"))
    until kubectl get pods --field-selector=status.phase=Failed -o name | grep -q .; do sleep 1; done
    """
    table, conditions = _parsed(query)
    equalities = [re.fullmatch(r"(name|node|phase) ?= ?'([\w.-]+)'", one) for one in conditions if one != "ready"]
    if table != "pods" or not all(equalities):
        return None
    selector = ",".join(f"{_SELECTABLE[found[1]]}={found[2]}" for found in equalities if found)
    pods = f"{kubectl} get pods" + (f" --field-selector={selector}" if selector else "")
    readiness = shlex.quote('jsonpath={.items[*].status.conditions[?(@.type=="Ready")].status}')
    test = f"-o {readiness} | grep -q True" if "ready" in conditions else "-o name | grep -q ."
    return f"until {pods} {test}; do sleep 1; done"


def _parsed(query: str) -> tuple[str | None, list[str]]:
    """The table and the conditions, where the query is no more than that."""
    found = _SIMPLE.fullmatch(" ".join(query.split()))
    if not found or _NOT_SIMPLE.search(found["where"] or ""):
        return None, []
    return found["table"], _AND.split(found["where"]) if found["where"] else []


def _condition_in_words(condition: str) -> str:
    if condition in _PHRASES:
        return _PHRASES[condition]
    if flag := re.fullmatch(r"(NOT )?(\w+)", condition):
        return f"it is {'not ' if flag[1] else ''}{flag[2]}"
    compared = _COMPARISON.fullmatch(condition)
    return f"{compared[1]} {_VERBS[compared[2]]} {compared[3]}" if compared else condition
