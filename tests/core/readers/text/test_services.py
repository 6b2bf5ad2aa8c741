"""Services, their endpoints and containers' ports, as kubectl prints them."""

from inspect import cleandoc

import pytest

import podlife_kit as pk


def read(text, *columns):
    capture = pk.read_text(cleandoc(text))
    assert not capture.skipped
    return capture.services.select("namespace", "name", *columns).rows()


def port(number, protocol="TCP", name=None, target=None):
    return {"name": name, "port": number, "targetPort": target, "protocol": protocol}


def test_rows():
    text = """
        NAMESPACE   NAME   TYPE        CLUSTER-IP   EXTERNAL-IP   PORT(S)               AGE   SELECTOR
        shop        db     ClusterIP   None         <none>        <none>                9d    <none>
        shop        web    NodePort    10.96.0.7    <none>        80:30080/TCP,53/UDP   9d    app=web,tier=front
    """
    assert read(text, "type", "headless", "selector", "printed_ports", "shows_spec") == [
        ("shop", "db", "ClusterIP", True, None, None, True),
        ("shop", "web", "NodePort", None, ["app=web", "tier=front"], [port(80), port(53, "UDP")], True),
    ]


def test_a_row_that_was_edited_by_hand_costs_nothing():
    assert read("NAME   ENDPOINTS            AGE\nweb    x.x:80   9d", "endpoints") == [(None, "web", None)]


def test_endpoints_and_slices_are_views_of_their_service():
    text = """
        $ kubectl -n shop get endpoints
        NAME   ENDPOINTS                                       AGE
        db     <none>                                          9d
        web    10.0.0.1:8080,10.0.0.2:8080,10.0.0.3:8080 + 2 more...   9d
        $ kubectl -n shop get endpointslices
        NAME          ADDRESSTYPE   PORTS     ENDPOINTS   AGE
        cache-x7k2p   IPv4          6379      10.0.0.9    9d
        queue-b4m9z   IPv4          <unset>   <unset>     9d
        $ kubectl -n shop describe endpoints mail
        Name:         mail
        Namespace:    shop
        Annotations:  <none>
        Subsets:
          Addresses:          10.0.0.4
          NotReadyAddresses:  10.0.0.5
          Ports:
            Name  Port  Protocol
            ----  ----  --------
            smtp  2525  TCP
    """
    assert read(text, "endpoints", "endpoint_ports") == [
        ("shop", "cache", None, [6379]),
        ("shop", "db", 0, None),
        ("shop", "mail", 1, [2525]),
        ("shop", "queue", 0, None),
        ("shop", "web", 5, [8080]),
    ]


@pytest.mark.parametrize(
    ("printed", "endpoints"),
    [("10.0.0.7:8080", 1), ("[fd00::7]:8080", 1), ("", 0), ("10.0.0.7", 0), ("x.x:8080", None)],
)
def test_a_describe(printed, endpoints):
    text = f"""
        Name:              web
        Namespace:         shop
        Selector:          app=web
        Type:              ClusterIP
        Port:              <unset>  80/TCP
        TargetPort:        http/TCP
        Endpoints:         {printed}
        Session Affinity:  None
    """
    assert read(text, "ports", "endpoints") == [("shop", "web", [port(80, target="http")], endpoints)]


def test_a_described_container_has_its_ports():
    text = """
        Name:       dns-0
        Namespace:  shop
        Node:       n1/10.0.0.1
        Containers:
          app:
            Image:       example.com/dns:1
            Ports:       53/UDP (dns), 9153/TCP
            Host Ports:  0/UDP (dns), 0/TCP
    """
    [ports] = pk.read_text(cleandoc(text)).containers["ports"].to_list()
    assert [tuple(one.values()) for one in ports] == [("dns", 53, "UDP"), (None, 9153, "TCP")]
