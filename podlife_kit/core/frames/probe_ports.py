"""Holds the port at which a probe finds nobody against the ports that its pod declares."""

import polars as pl

from podlife_kit.core.capture.model import Capture
from podlife_kit.core.frames.pod_states import container_states

# dial tcp 10.0.0.7:8081: connect: connection refused | failed to connect service "10.0.0.7:9555" within 1s
_UNANSWERED_PORT = r'(?:dial tcp |failed to connect service \\?")\S*?:(\d{1,5})(?:: connect: connection refused|\\?" )'


def with_probe_port(pods: pl.LazyFrame, capture: Capture, message: str) -> pl.LazyFrame:
    """Adds the `probe_port` that the column `message` names, `declared_ports` and `port_is_stray`.

    `port_is_stray` is null where either is unknown. It is only a hint: a program may listen on an undeclared port.
    """
    numbers = pl.col("ports").explode().struct["containerPort"].drop_nulls().unique().sort()
    declared = container_states(capture).lazy().drop_nulls("ports").group_by("uid").agg(declared_ports=numbers)
    port = pl.col(message).str.extract(_UNANSWERED_PORT)
    is_known = port.is_not_null() & (pl.col("declared_ports").list.len() > 0)
    return pods.join(declared, on="uid", how="left", maintain_order="left").with_columns(
        probe_port=port, port_is_stray=pl.when(is_known).then(~pl.col("declared_ports").list.contains(port.cast(int)))
    )
