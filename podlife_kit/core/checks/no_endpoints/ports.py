"""Whether a Service's ports lead to ports of its pods.

A targetPort that is a name must be declared by a container, with the same protocol, or the pod gets no traffic.
One that is a number is used as it stands, and a container may listen on ports that it does not declare.
"""

import polars as pl

_TARGET = pl.col("target_port")
_IS_NAME = _TARGET.str.contains(r"\D").fill_null(False)


def port_misses(services: pl.DataFrame, selected: pl.DataFrame) -> pl.LazyFrame:
    """By each Service's `uid`: its first port that misses, and whether all do. `selected` pairs Services with pods."""
    declared = _declared(selected)
    fits = (pl.col("number") == _TARGET) | (pl.col("port_name") == _TARGET)
    has_protocol = pl.col("protocol") == pl.col("declared_protocol")
    pairs = _wanted(services).join(declared, on="uid", how="left").with_columns(is_hit=fits & has_protocol)
    # A table does not show the target. Still, a UDP port cannot lead to pods that have only TCP ones.
    has_other_protocol = pl.when(_TARGET.is_null()).then(~has_protocol.any(ignore_nulls=False).over("uid", "protocol"))
    ports = (
        pairs.with_columns(has_other_protocol=has_other_protocol.otherwise(fits))
        .group_by("uid", "port", "protocol", "target_port")
        .agg(pl.any("is_hit", "has_other_protocol"))
    )
    by_service = (
        ports.sort("is_hit", ~_IS_NAME, "port", "protocol", nulls_last=True)
        .group_by("uid")
        .agg(
            pl.first("port", "protocol", "target_port"),
            pl.all("has_other_protocol"),
            misses_by_name=(~pl.col("is_hit") & _IS_NAME).first(),
            all_miss=~pl.col("is_hit").any(),
        )
    )
    return by_service.join(_of_pods(declared, pairs), on="uid", how="left")


def _wanted(services: pl.DataFrame) -> pl.LazyFrame:
    """One row for each port. Where text does not show the `target_port` of an only port, its endpoints do."""
    port = pl.col("each").struct
    is_the_only_one = (pl.col("printed_ports").list.len() == 1) & (pl.col("endpoint_ports").list.len() == 1)
    stated = pl.coalesce(port["targetPort"], port["port"].cast(pl.String))
    seen = pl.when(is_the_only_one).then(pl.col("endpoint_ports").list.first().cast(pl.String))
    return (
        services.lazy()
        .with_columns(each=pl.coalesce("ports", "printed_ports"))
        .explode("each")
        .drop_nulls("each")
        .select(
            "uid",
            port=port["port"],
            protocol=port["protocol"].fill_null("TCP"),
            target_port=pl.when(pl.col("ports").is_not_null()).then(stated).otherwise(seen),
        )
    )


def _declared(selected: pl.DataFrame) -> pl.LazyFrame:
    port = pl.col("declared").struct
    return (
        selected.lazy()
        .explode("declared")
        .drop_nulls("declared")
        .select(
            *("uid", "namespace", "behind"),
            number=port["containerPort"].cast(pl.String),
            port_name=port["name"],
            declared_protocol=port["protocol"].fill_null("TCP"),
        )
        .unique()
    )


def _of_pods(declared: pl.LazyFrame, pairs: pl.LazyFrame) -> pl.LazyFrame:
    """The ports that a Service's pods declare, in words, and whether there is one that no Service leads to."""
    one_port = ["namespace", "behind", "number", "declared_protocol"]
    reached = pairs.filter("is_hit").select(*one_port, is_reached=True).unique()
    in_words = pl.format("{}/{}", "number", "declared_protocol") + pl.format(" ({})", "port_name").fill_null("")
    return (
        declared.join(reached, on=one_port, how="left", nulls_equal=True)
        .group_by("uid")
        .agg(declared=in_words.unique().sort(), has_spare_port=pl.col("is_reached").is_null().any())
    )
