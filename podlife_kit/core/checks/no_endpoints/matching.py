"""Holds each Service against the pods and workloads of its namespace."""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD, collected
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.no_endpoints import backends
from podlife_kit.core.checks.no_endpoints.near_misses import near_misses, stem
from podlife_kit.core.checks.no_endpoints.ports import port_misses
from podlife_kit.core.frames.selectors import selections
from podlife_kit.core.frames.window import covers

# Kubernetes ignores the selector of an ExternalName.
HAS_SELECTOR = (pl.col("selector").list.len() > 0).fill_null(False) & pl.col("type").ne_missing("ExternalName")


def with_backends(services: pl.DataFrame, capture: Capture) -> pl.LazyFrame:
    """Adds each Service's pods; without any, the `template` that fits it; and without that, the `near_miss`."""
    workloads = backends.templates(capture)
    pods = backends.live_pods(capture, workloads)
    selecting = services.filter(HAS_SELECTOR).select("uid", "namespace", "service", "selector")
    selected = selections(selecting, pods).rename({"subject": "behind"})
    empty = selecting.join(selected, on="uid", how="anti")
    intended = selections(empty, workloads)
    orphans = empty.join(intended, on="uid", how="anti")
    facts = [
        _of_pods(selected),
        port_misses(services, selected),
        _of_templates(intended, capture),
        near_misses(orphans, _candidates(pods, workloads, selected)),
    ]
    rows = services.lazy()
    for more in facts:
        rows = rows.join(collected(more).lazy(), on="uid", how="left")
    return rows.with_columns(
        pl.col("selected_pods").fill_null(0),
        pl.col("publishes_unready", "headless").fill_null(False),
        shows_all_labels=covers(capture, "Pod") & ~_may_be_beside(pods.filter(~pl.col("shows_labels"))),
    )


def _may_be_beside(pods: pl.DataFrame) -> pl.Expr:
    """Whether one of the pods may be in a Service's namespace. Text that names none may be of any."""
    namespaces = pods["namespace"]
    is_beside = pl.col("namespace").is_in(namespaces.implode()).fill_null(not pods.is_empty())
    return is_beside | namespaces.has_nulls()


def _of_pods(selected: pl.DataFrame) -> pl.LazyFrame:
    return (
        selected.lazy()
        .sort("behind")
        .group_by("uid")
        .agg(
            pl.first("behind", "node"),
            pl.sum("selected_pods", "ready_pods", "unready_pods"),
            pl.max("unready_since"),
            pl.all("shows_port_names"),
            pl.any("has_silent_container"),
            is_namesake=(stem("service") == stem("workload")).any(),
        )
    )


def _of_templates(intended: pl.DataFrame, capture: Capture) -> pl.LazyFrame:
    """The largest of the workloads whose pods a Service would select."""
    largest = intended.sort("ready", "replicas", "changed", "subject").unique("uid", keep="last")
    return backends.with_scaling(largest, capture).select(
        *("uid", "replicas", "ready", "reported", "scaled", "sufferer", "idles"),
        template="subject",
        template_changed="changed",
    )


def _candidates(pods: pl.DataFrame, workloads: pl.DataFrame, selected: pl.DataFrame) -> pl.DataFrame:
    """What a selector may have been meant for: pods, and the templates of workloads whose pods are not shown."""
    unseen = workloads.filter(pl.col("replicas").ne_missing(0)).join(pods, on=WORKLOAD, how="anti", nulls_equal=True)
    labelled = pl.concat(one.filter("shows_labels").select(*WORKLOAD, "workload", "labels") for one in (pods, unseen))
    served = selected.select("namespace", subject="behind", is_selected=True).unique()
    candidates = labelled.drop_nulls("labels").join(served, on=WORKLOAD, how="left", nulls_equal=True)
    return candidates.with_columns(pl.col("is_selected").fill_null(False))
