"""Two clusters are refused whatever label tells them apart, and one cluster is not, whatever labels it has."""

import re

import pytest

import podlife_kit as pk
from tests.helpers.metrics.series import another_cluster, changed, in_shards, lives, staged_series


def labelled(all_series, **labels):
    return [one | {"metric": one["metric"] | labels} for one in all_series]


@pytest.mark.parametrize("label", ["cluster", "env", "prometheus", "tenant_id", "job", "instance"])
@pytest.mark.parametrize("renamed", [{}, {"namespace": "-b"}, {"node": "-b"}, {"namespace": "-b", "node": "-b"}])
def test_two_clusters_are_refused(saved, label, renamed):
    both = labelled(staged_series(), **{label: "a"}) + labelled(another_cluster(**renamed), **{label: "b"})
    if label == "instance" and renamed == {
        "namespace": "-b"
    }:  # one cluster, with an exporter for each set of namespaces
        assert saved(both).lives.height == 50
        return
    advice = f'0.json: holds 2 clusters: {{{label}="a"}}, {{{label}="b"}}. Export one of them'
    with pytest.raises(pk.PodlifeError, match=re.escape(advice)):
        saved(both)


def test_the_selector_keeps_all_replicas_and_shards_of_a_cluster(saved):
    clusters = {"a": staged_series(), "b": another_cluster()}
    every = [
        one | {"metric": in_shards(one["metric"]) | {"site": site, "replica": site + replica}}
        for site, all_series in clusters.items()
        for replica in "01"
        for one in all_series
    ]
    with pytest.raises(pk.PodlifeError, match=re.escape('2 clusters: {site="a"}, {site="b"}.')):
        saved(every)


def test_a_cluster_without_the_label_and_one_without_pods_are_clusters_too(saved):
    nodes = [one for one in another_cluster() if one["metric"]["__name__"].startswith("kube_node_")]
    with pytest.raises(pk.PodlifeError, match=re.escape('2 clusters: {env=""}, {env="prod"}.')):
        saved(labelled(staged_series(), env="prod") + nodes)


@pytest.mark.parametrize(
    "one_cluster",
    [
        lambda: labelled(staged_series(), zone="a") + labelled(staged_series(), zone="b"),
        lambda: changed(lambda labels: in_shards(labels, "writer")),
        lambda: [one for name in "ab" for one in labelled(changed(in_shards), prometheus_replica=name)],
        lambda: changed(lambda labels: labels | {"label_cluster": labels.get("pod", ""), "annotation_cluster": "x"}),
        lambda: changed(lambda labels: labels | ({"rack": labels["node"]} if "kubelet_version" in labels else {})),
    ],
    ids=["replicas", "shards", "both", "own labels", "a new label of one metric"],
)
def test_one_cluster_is_read(plain, saved, one_cluster):
    assert lives(saved(one_cluster())) == lives(plain)
