"""Finds the audit entries in what EKS, AKS and GKE export, and the cluster that each is said to be of.

EKS: {"owner": "123456789012", "logGroup": "/aws/eks/prod/cluster", "logEvents": [{"message": "ENTRY"}]}
AKS: {"resourceId": "/SUBSCRIPTIONS/…/MANAGEDCLUSTERS/PROD", "category": "kube-audit", "properties": {"log": "ENTRY"}}
"""

import re
from collections.abc import Iterator
from typing import Any

import msgspec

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
# The columns of the AKSAudit table, and the fields of an entry that they hold.
_AKS_COLUMNS = {
    "AuditId": "auditID",
    "RequestUri": "requestURI",
    "RequestReceivedTime": "requestReceivedTimestamp",
    "StageReceivedTime": "stageTimestamp",
    **{name: name[0].lower() + name[1:] for name in ("Stage", "Verb", "UserAgent")},
}
_AKS_OBJECTS = ("User", "ObjectRef", "ResponseStatus", "RequestObject", "ResponseObject")
# An entry inside a string, or the name that EKS or AKS gives to a log of the control plane.
_WRAPPED = re.compile(rb'\\"auditID\\"|"logStream(?:Name)?":\s*"kube-|"[cC]ategory":\s*"kube-')
# Keys that only an AKS table, Logs Insights and GKE have.
_CLOUD_KEY = re.compile(rb'"(?:AuditId|@message)"\s*:|(?:^|")protoPayload"?:', re.MULTILINE)

_Found = tuple[bytes | str, str | None]  # an entry's JSON, and its cluster


def matches(head: bytes) -> bool:
    if any(key in head for key in (b"AuditId", b"protoPayload", b"@message")) and _CLOUD_KEY.search(head):
        return True
    # A dump is no export, even if the message of one of its objects quotes an entry.
    is_json = head.lstrip()[:1] in b"[{" or b"auditID" in head
    return is_json and b'"metadata"' not in head and bool(_WRAPPED.search(head))


def values(stream: Readable, complain: Complain) -> Iterator[Any]:
    batches = JsonStream(stream, object, lambda one: [one], complain, _LONG_LISTS)
    return (value for batch in batches for value in batch)


def entries(value: Any, cluster: str | None = None) -> Iterator[_Found]:
    """The JSON of each entry inside a value, with its cluster if an envelope names one.

    >>> list(entries({"owner": "1", "logGroup": "prod", "logEvents": [{"message": '{"auditID": "8bdf"}'}]}))
    [('{"auditID": "8bdf"}', '1:prod')]
    """
    if isinstance(value, dict):
        yield from _in_object(value, cluster)
    elif _is_insights_row(value):
        yield from _in_object({str(cell["field"]): cell.get("value") for cell in value}, cluster)
    elif isinstance(value, list):
        for item in value:
            yield from entries(item, cluster)
    elif isinstance(value, str) and value.startswith("{"):
        if '"auditID"' in value:
            yield value, cluster
        elif '\\"auditID' in value:  # an envelope that is itself a string
            yield from entries(_object(value), cluster)


def _in_object(value: dict[str, Any], cluster: str | None) -> Iterator[_Found]:
    if "auditID" in value:
        yield msgspec.json.encode(value), cluster
    elif "AuditId" in value:
        yield msgspec.json.encode(_from_aks_row(value)), _cluster(value)
    elif "protoPayload" in value:
        if entry := gke.translated(value):
            yield msgspec.json.encode(entry), gke.cluster(value)
    else:
        cluster = _cluster(value) or cluster
        for key in _ENVELOPES:
            if key in value:
                yield from entries(value[key], cluster)


def _is_insights_row(value: Any) -> bool:
    """[{"field": "@message", "value": "ENTRY"}, {"field": "@log", "value": "1:prod"}]"""
    return isinstance(value, list) and all(isinstance(cell, dict) and "field" in cell for cell in value)


def _from_aks_row(row: dict[str, Any]) -> dict[str, Any]:
    plain = {name: row[column] for column, name in _AKS_COLUMNS.items() if row.get(column)}
    objects = {column[0].lower() + column[1:]: _object(row.get(column)) for column in _AKS_OBJECTS}
    return plain | {name: one for name, one in objects.items() if one is not None}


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
