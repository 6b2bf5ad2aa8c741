import json
from datetime import UTC, datetime

import pytest

from podlife_kit.common.errors import PodlifeError
from podlife_kit.core.live import server
from podlife_kit.core.live.snapshot import Page, Unreadable, snapshot
from tests.helpers.mock_api import PODS, Reply, failure, page, pod


def names(items, kind="Pod"):
    pages = [item for item in items if isinstance(item, Page) and item.kind == kind]
    return [found["metadata"]["name"] for one in pages for found in json.loads(one.body)["items"]]


def test_pages_follow_the_continue_token_and_carry_the_servers_time(api):
    api.replies[PODS] += [page(pod("a"), token="next/+="), page(pod("b"))]
    items = list(snapshot(None, None))
    assert names(items) == ["a", "b"]
    assert api.queries(PODS) == [{"limit": "1000"}, {"limit": "1000", "continue": "next/+="}]
    assert (items[0].url, items[0].seen) == (api.url + PODS, datetime(2020, 3, 3, 10, tzinfo=UTC))


def test_a_list_longer_than_the_read_ahead_comes_whole_and_in_order(api):
    api.replies[PODS] += [*(page(pod(str(n)), token="more") for n in range(30)), page()]
    assert names(snapshot(None, None)) == [str(n) for n in range(30)]


def test_a_namespace_narrows_all_but_nodes(api):
    list(snapshot(None, "shop"))
    outside = {request.path for request in api.requests if "/namespaces/shop/" not in request.path}
    assert outside == {"/version", "/apis", "/api/v1/nodes"}


def test_a_page_says_which_namespace_was_listed(api):
    assert {(page.kind == "Node", page.namespace) for page in snapshot(None, "shop")} == {(True, None), (False, "shop")}
    assert {page.namespace for page in snapshot(None, None)} == {None}


def test_a_list_that_keeps_expiring_starts_over_and_then_comes_in_one_piece(api):
    api.replies[PODS] += [page(pod("a"), token="t"), failure(410)] * 2 + [page(pod("a"), pod("b"))]
    assert names(snapshot(None, None)) == ["a", "a", "a", "b"]
    assert api.queries(PODS)[2::2] == [{"limit": "1000"}, {"limit": "0"}]


@pytest.mark.parametrize("trouble", [failure(429), failure(500), failure(503), Reply(b'{"items', cut_off=True)])
def test_passing_trouble_is_retried(api, trouble):
    api.replies[PODS] += [trouble, trouble, page(pod("a"))]
    assert names(snapshot(None, None)) == ["a"]


def test_retry_after_is_obeyed_within_reason(api, monkeypatch):
    pauses = []
    monkeypatch.setattr(server.time, "sleep", pauses.append)
    api.replies[PODS] += [failure(429, **{"Retry-After": "3"}), failure(429, **{"Retry-After": "3600"})]
    list(snapshot(None, None))
    assert pauses == [3, 10]


def test_a_kind_that_keeps_failing_is_unreadable_and_the_rest_is_read(api):
    api.replies["/api/v1/events"] += [failure(500, "etcd is down")] * 5
    api.replies[PODS].append(page(pod("a")))
    items = list(snapshot(None, None))
    assert [item for item in items if isinstance(item, Unreadable)] == [
        Unreadable("Event", None, "etcd is down (HTTP 500)")
    ]
    assert names(items) == ["a"]


def test_a_limited_user_gets_the_contexts_namespace(api):
    api.replies[PODS].append(failure(403, "forbidden"))
    api.replies["/api/v1/namespaces/shop/pods"].append(page(pod("a")))
    items = list(snapshot(None, None))
    assert items[0] == Unreadable("Pod", None, "forbidden (HTTP 403)")
    assert (names(items), items[1].namespace) == (["a"], "shop")


def test_openshift_kinds_are_read_only_where_they_exist(api):
    served = [{"versions": [{"groupVersion": f"{group}.openshift.io/v1"}]} for group in ("build", "apps")]
    api.replies["/apis"].append(Reply({"groups": served}))
    api.replies["/apis/build.openshift.io/v1/builds"].append(page(pod("example-1")))
    api.replies["/apis/apps.openshift.io/v1/deploymentconfigs"].append(failure(404))
    items = list(snapshot(None, None))
    assert names(items, "Build") == ["example-1"]
    assert not {"DeploymentConfig", "CatalogSource"} & {item.kind for item in items}


def test_a_user_who_may_list_nothing_gets_an_error(api):
    api.every_list = failure(403, "forbidden")
    with pytest.raises(PodlifeError, match="Context 'mock' can list nothing"):
        list(snapshot(None, None))


@pytest.mark.parametrize("path", ["/version", PODS])
def test_a_web_page_is_not_taken_for_a_cluster(api, path):
    api.replies[path].append(Reply(b"<html>Sign in</html>"))
    with pytest.raises(PodlifeError, match="Kubernetes"):
        list(snapshot(None, None))


@pytest.mark.parametrize("body", [b"", {}, {"kind": "Status", "metadata": {}}])
def test_an_empty_answer_is_not_taken_for_an_empty_list(api, body):
    api.replies[PODS].append(Reply(body))
    with pytest.raises(PodlifeError, match="is not a Kubernetes list"):
        list(snapshot(None, None))


def test_a_wrong_namespace_name_is_never_sent(api):
    with pytest.raises(PodlifeError, match="not the name of a namespace"):
        list(snapshot(None, "My Shop"))
    assert api.requests == []
