"""Finds the audit entries in what EKS, AKS and GKE export, and the cluster that each is said to be of.

EKS: {"owner": "123456789012", "logGroup": "/aws/eks/prod/cluster", "logEvents": [{"message": "ENTRY"}]}
AKS: {"resourceId": "/SUBSCRIPTIONS/…/MANAGEDCLUSTERS/PROD", "category": "kube-audit", "properties": {"log": "ENTRY"}}
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

from podlife_kit.common.patterns import regex
from podlife_kit.core.readers.files.streams import Readable
from podlife_kit.core.readers.logs.audit import gke
from podlife_kit.core.readers.objects.json_stream import JsonStream
from podlife_kit.core.readers.objects.lenient import Complain

# The keys under which an envelope holds entries, further envelopes, or either as a string.
_ENVELOPES = {
    "events": "aws logs filter-log-events",
    "logEvents": "a CloudWatch subscription",
    "message": "an event of either",
    "results": "aws logs get-query-results",
    "value": "a cell of one of its rows",
    "@message": "Logs Insights in the console",
    "records": "Event Hubs",
    "properties": "an Azure diagnostic record",
    "log": "its properties",
    "log_s": "the AzureDiagnostics table",
    "entries": "Cloud Logging's API",
}
# These lists may be of any length, so they are read item by item. No cluster is named beside them.
_LONG_LISTS = (b"events", b"results", b"records", b"entries")
_CLUSTER_KEYS = ("@log", "_ResourceId", "ResourceId", "resourceId")
_AKS_COLUMNS = {
    "AuditId": "auditID",
    "RequestUri": "requestURI",
    "RequestReceivedTime": "requestReceivedTimestamp",
    "StageReceivedTime": "stageTimestamp",
    **{name: name[0].lower() + name[1:] for name in ("Stage", "Verb", "UserAgent")},
}
_AKS_OBJECTS = ("User", "ObjectRef", "ResponseStatus", "RequestObject", "ResponseObject")
_WRAPPED = regex(rb'\\"auditID\\"|"logStream(?:Name)?":\s*"kube-|"[cC]ategory":\s*"kube-')
_OWN_KEY = regex(rb'"(?:AuditId|@message)"\s*:|(?:^|")protoPayload"?:', re.MULTILINE)


def matches(head: bytes) -> bool:
    if any(key in head for key in (b"AuditId", b"protoPayload", b"@message")) and _OWN_KEY.search(head):
        return True
    # An object's message may quote an entry.
    is_json = head.lstrip()[:1] in b"[{" or b"auditID" in head
    return is_json and b'"metadata"' not in head and bool(_WRAPPED.search(head))


def values(stream: Readable, complain: Complain) -> Iterator[Any]:
    batches = JsonStream(stream, object, lambda one: [one], complain, _LONG_LISTS)
    return (value for batch in batches for value in batch)


def entries(value: Any, cluster: str | None = None) -> Iterator[tuple[bytes | str, str | None]]:
    """The JSON of each entry inside a value, with its cluster if an envelope names one."""
    if isinstance(value, str) and value.startswith("{"):
        if '"auditID"' in value:
            yield value, cluster
        elif '\\"auditID' in value:
            yield from entries(_object(value), cluster)
    elif isinstance(value, list) and value and all(isinstance(cell, dict) and "field" in cell for cell in value):
        yield from entries({str(cell["field"]): cell.get("value") for cell in value}, cluster)  # a row of Logs Insights
    elif isinstance(value, list):
        yield from (found for item in value for found in entries(item, cluster))
    elif not isinstance(value, dict):
        return
    elif "auditID" in value:
        yield msgspec.json.encode(value), cluster
    elif "AuditId" in value:
        plain = {name: value[column] for column, name in _AKS_COLUMNS.items() if value.get(column)}
        objects = {column[0].lower() + column[1:]: _object(value.get(column)) for column in _AKS_OBJECTS}
        entry = plain | {name: one for name, one in objects.items() if one is not None}
        yield msgspec.json.encode(entry), _cluster(value)
    elif "protoPayload" in value:
        yield from ((msgspec.json.encode(entry), gke.cluster(value)) for entry in gke.translated(value))
    else:
        cluster = _cluster(value) or cluster
        yield from (found for key in _ENVELOPES for found in entries(value.get(key), cluster))


def _cluster(envelope: dict[str, Any]) -> str | None:
    if "logGroup" in envelope:  # spelled as Logs Insights spells @log
        return f"{envelope.get('owner', '')}:{envelope['logGroup']}".lower()
    # Azure writes one id in upper case here and in lower case there.
    return next((str(envelope[key]).lower() for key in _CLUSTER_KEYS if envelope.get(key)), None)


def _object(value: Any) -> Any:
    """A table's cell holds an object, its JSON, or a word in its place, such as skipped-too-big-size-object."""
    try:
        return msgspec.json.decode(value) if isinstance(value, str) else value
    except msgspec.DecodeError:
        return None
