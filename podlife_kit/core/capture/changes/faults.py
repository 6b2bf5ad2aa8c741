"""The steps of a scenario, and those among them that broke or mended a node."""

from collections.abc import Iterator

import polars as pl

from podlife_kit.core.capture.changes.rows import Captured, rows
from podlife_kit.core.capture.expressions import TIME

STEPS = "steps"
SCHEMAS = {STEPS: pl.Schema({"time": TIME} | dict.fromkeys(("step", "detail", "node", "source"), pl.String()))}


def of_steps(capture: Captured) -> Iterator[pl.DataFrame]:
    """The step `pause kubelet` has the field `kubelet`, which after it is `paused`."""
    on_nodes = capture.tables[STEPS].drop_nulls("node")
    if on_nodes.height:
        words = pl.col("step").str.split(" ")
        yield rows(
            on_nodes.lazy(),
            "fault",
            time="time",
            object="Node/" + pl.col("node"),
            node="node",
            field=words.list.last(),
            after=words.list.first().str.strip_suffix("e") + "ed",
            by=pl.lit("the scenario"),
        )
