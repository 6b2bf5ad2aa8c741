"""The table `changes`: what people and programs did to a cluster. docs/why.md says what it holds.

    rows.py        its columns
    revisions.py   compares pod templates, once all is read and before they are forgotten
    templates.py   those differences with their time and writer, and the revisions of OpenShift's static pods
    replicas.py    a workload's scale, from its history and from events
    objects.py     ConfigMaps, Secrets, nodes and Services
    faults.py      what a scenario did to a node

A new source is a function from a Capture to `rows`, and its line in `_SOURCES`.
"""

from datetime import timedelta

import polars as pl

from podlife_kit.core.capture.changes import faults, objects, replicas, templates
from podlife_kit.core.capture.changes.rows import SCHEMA, Captured
from podlife_kit.core.capture.expressions import collected, moment

# Where two tell of one change, the first is believed, and the second fills in what it lacks.
_SOURCES = (
    templates.of_revisions,
    templates.of_static_pods,
    replicas.watched,
    replicas.by_autoscalers,
    replicas.of_deployments,
    replicas.of_stateful_sets,
    objects.of_configs,
    objects.of_nodes,
    objects.of_node_events,
    objects.of_services,
    faults.of_steps,
)
_SAME_CHANGE = timedelta(seconds=12)  # a kubelet reports a cordon with its next status, up to 10 s later


def derive(capture: Captured) -> pl.DataFrame:
    told = pl.concat([SCHEMA.to_frame(), *(rows for source in _SOURCES for rows in source(capture))])
    if told.is_empty():
        return told
    field = ["namespace", "object", "field", "revision", "node"]
    is_retold = pl.all_horizontal(pl.col(name).eq_missing(pl.col(name).shift()) for name in (*field, "after"))
    is_retold &= (pl.col("time").diff() <= _SAME_CHANGE).fill_null(False)
    is_retold &= pl.col("what") != "fault"  # A kubelet can be restarted twice in a row.
    return collected(
        told.lazy()
        .with_row_index("trust")
        .filter((pl.col("time") <= moment(capture.until)).fill_null(True))
        .sort(*field, "time", "trust")
        .with_columns(change=(~is_retold).cum_sum())
        .sort("trust")
        .group_by("change")
        .agg(pl.exclude("trust", "times").first(ignore_nulls=True), pl.min("times"))
        .sort("time", *field, "after")
        .select(SCHEMA.names())
    )
