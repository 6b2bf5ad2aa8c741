"""What kubectl prints of a Service: its row, its describe, and those of its Endpoints and EndpointSlices.

Endpoints only repeat what the selector finds, so they are no kind of their own. They give a view of their Service.
"""

import re
from collections.abc import Sequence

from podlife_kit.core.kube.schema import ServicePort, selector_terms
from podlife_kit.core.readers.text import pod_rows
from podlife_kit.core.readers.text.blocks import PrintedObject
from podlife_kit.core.readers.text.describe_fields import Field, first_of
from podlife_kit.core.readers.text.headers import Header
from podlife_kit.core.readers.text.names import MASKED_NAME, split_reference, without_suffix
from podlife_kit.core.readers.text.times import parse_age

KINDS_OF_ENDPOINTS = ("Endpoints", "EndpointSlice")
_TYPES = ("ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
_LISTED_PORT = re.compile(r"(?<![^\s,])(\d{1,5})(?::\d{1,5})?/(TCP|UDP|SCTP)")  # 80/TCP, or 80:30080/TCP
_DESCRIBED_PORT = re.compile(r"(?:(\S+)\s+)?([\w-]+)/(TCP|UDP|SCTP)")  # http  80/TCP
_ADDRESS = re.compile(r"(?:\d{1,3}(?:\.\d{1,3}){3}|\[[\da-f:]{2,39}\]):(\d{1,5})")  # 10.0.0.7:8080
_MORE = re.compile(r"\+ (\d{1,9}) more")
_ONLY_ADDRESSES = re.compile(r"(?:<none>|[\da-f.:,]*)(?: \+ \d+ more\S*)?")


def row(text: str, line: int, header: Header) -> PrintedObject | None:
    """
    NAME   TYPE       CLUSTER-IP   EXTERNAL-IP   PORT(S)        AGE   SELECTOR
    web    NodePort   10.96.0.7    <none>        80:30080/TCP   9d    app=web

    NAME   ENDPOINTS                     AGE
    web    10.0.0.7:8080,10.0.0.8:8080   9d

    NAME        ADDRESSTYPE   PORTS   ENDPOINTS           AGE
    web-x7k2p   IPv4          8080    10.0.0.7,10.0.0.8   9d
    """
    cells = header.cells(text)
    kind, name = split_reference(cells.get("NAME", ""))
    if kind not in ("Service", *KINDS_OF_ENDPOINTS, None) or not re.fullmatch(MASKED_NAME, name):
        return None
    seen = PrintedObject("Service", name, line, namespace=cells.get("NAMESPACE"))
    if "ADDRESSTYPE" in header.columns:
        return _row_of_slice(seen, cells)
    if "ENDPOINTS" in header.columns:
        _read_addresses([cells.get("ENDPOINTS", "")], seen)
        return seen if seen.printed.endpoints or any(map(parse_age, text.split()[-2:])) else None
    return _row_of_service(seen, text, cells, header)


def describe(fields: Sequence[Field], seen: PrintedObject) -> None:
    """
    Selector:    app=web
    Type:        ClusterIP
    IP:          10.96.0.7
    Port:        http  80/TCP
    TargetPort:  8080/TCP
    Endpoints:   10.0.0.7:8080,10.0.0.8:8080
    """
    value = {key: one.value for key, one in first_of(fields).items()}
    if "Subsets" in value:
        _describe_endpoints(fields, seen)
        return
    seen.shows_spec = "Selector" in value
    seen.spec.type = value["Type"] if value.get("Type") in _TYPES else None
    seen.spec.cluster_ip = "None" if value.get("IP") == "None" else None
    seen.spec.external_name = value.get("External Name")
    ports = _described_ports(fields)
    if all(port.target_port for port in ports):
        seen.spec.ports = ports or None
    else:  # it was cut, or an old kubectl printed it
        seen.printed.ports = ports
    if ports:
        _read_addresses([one.value for one in fields if one.key == "Endpoints"], seen)


def _row_of_service(seen: PrintedObject, text: str, cells: dict[str, str], header: Header) -> PrintedObject | None:
    seen.age = parse_age(cells.get("AGE"))
    seen.spec.type = cells["TYPE"] if cells.get("TYPE") in _TYPES else None
    seen.spec.cluster_ip = "None" if cells.get("CLUSTERIP") == "None" else None
    seen.printed.ports = [ServicePort(port=int(port), protocol=how) for port, how in _LISTED_PORT.findall(text)] or None
    if selector := pod_rows.labels(cells.get("SELECTOR", "")):
        seen.spec.selector_terms = selector_terms(dict(selector))
    seen.shows_spec = bool(selector) or (header.columns[-1] == "SELECTOR" and text.endswith("<none>"))
    return seen if seen.spec.type or seen.printed.ports else None


def _row_of_slice(seen: PrintedObject, cells: dict[str, str]) -> PrintedObject | None:
    """It lists addresses that are not ready too, so only the want of any says how many are."""
    seen.name = without_suffix(seen.name or "")
    seen.printed.endpoint_ports = [int(port) for port in re.findall(r"\b\d{1,5}\b", cells.get("PORTS", ""))] or None
    seen.printed.endpoints = 0 if cells.get("ENDPOINTS", "<unset>") == "<unset>" else None
    return seen if cells.get("ADDRESSTYPE") in ("IPv4", "IPv6", "FQDN") else None


def _described_ports(fields: Sequence[Field]) -> list[ServicePort]:
    ports: list[ServicePort] = []
    for one in fields:
        found = _DESCRIBED_PORT.match(one.value)
        if found and one.key == "Port" and re.fullmatch(r"[0-9]{1,5}", found[2]):
            ports.append(ServicePort(None if found[1] == "<unset>" else found[1], int(found[2]), protocol=found[3]))
        elif found and one.key == "TargetPort" and ports:
            ports[-1].target_port = found[2]
    return ports


def _read_addresses(lists: list[str], seen: PrintedObject) -> None:
    """An address without a port does not count: kubectl prints that for a pod that lacks the named port."""
    counts = [len(_ADDRESS.findall(one)) + sum(map(int, _MORE.findall(one))) for one in lists if _ADDRESS.search(one)]
    if counts:
        seen.printed.endpoints = max(counts)
        seen.printed.endpoint_ports = sorted({int(port) for one in lists for port in _ADDRESS.findall(one)})
    elif lists and all(map(_ONLY_ADDRESSES.fullmatch, lists)):  # anything else was masked by hand
        seen.printed.endpoints = 0


def _describe_endpoints(fields: Sequence[Field], seen: PrintedObject) -> None:
    """
    Subsets:
      Addresses:          10.0.0.7,10.0.0.8
      NotReadyAddresses:  <none>
      Ports:
        Name  Port  Protocol
        http  8080  TCP
    """
    ready = [one.value for one in fields if one.key == "Addresses" and one.value != "<none>"]
    seen.printed.endpoints = sum(len(addresses.split(",")) for addresses in ready)
    tables = "\n".join(one.text for one in fields if one.key == "Ports")
    seen.printed.endpoint_ports = sorted(map(int, set(re.findall(r"\s(\d{1,5})\s+(?:TCP|UDP|SCTP)", tables)))) or None
