"""Which label selectors select which pods, without trying each selector on each pod.

Labels and selectors are lists of terms, as the tables keep them. A label is `app=web`. A selector's terms are
`app=web`, `tier=front|back`, `tier` and their opposites `app!=web`, `tier!=front|back` and `!tier`.
"""

import polars as pl

from podlife_kit.core.capture.expressions import collected


def selections(selectors: pl.DataFrame, labelled: pl.DataFrame) -> pl.DataFrame:
    """Joins rows with (`namespace`, `selector`) to the rows with (`namespace`, `labels`) that they select.

    >>> selectors = pl.DataFrame({"namespace": "a", "selector": [["app=web|db", "!canary"]]})
    >>> pods = pl.DataFrame({"namespace": "a", "labels": [["app=web"], ["app=db", "canary=yes"], ["app=cache"]]})
    >>> selections(selectors, pods)["labels"].to_list()
    [['app=web']]
    """
    distinct = selectors.select("namespace", "selector").drop_nulls("selector").unique().with_row_index("selector_id")
    label_sets = labelled.select("namespace", "labels").drop_nulls("labels").unique().with_row_index("labels_id")
    terms, facts = _terms(distinct), _facts(label_sets)
    candidates = _candidates(distinct, label_sets, terms, facts)
    is_true = facts.select("labels_id", "fact", is_there=True)
    tested = candidates.join(terms, on="selector_id", how="left").join(is_true, on=["labels_id", "fact"], how="left")
    by_term = tested.group_by("selector_id", "labels_id", "term").agg(
        is_met=pl.col("is_there").any() != pl.col("is_negated").any()
    )
    # An empty selector has no term, and selects everything.
    is_met = pl.col("is_met") | pl.col("term").is_null()
    pairs = collected(by_term.group_by("selector_id", "labels_id").agg(is_met.all()).filter("is_met").drop("is_met"))
    pairs = pairs.join(distinct, on="selector_id").join(label_sets.drop("namespace"), on="labels_id")
    return (
        selectors.join(pairs, on=["namespace", "selector"], nulls_equal=True)
        .join(labelled, on=["namespace", "labels"], nulls_equal=True)
        .drop("selector_id", "labels_id")
    )


def _terms(selectors: pl.DataFrame) -> pl.LazyFrame:
    """One row for each `fact` that would meet a term, or break a negated one: `app=web`, or a bare key."""
    parts = pl.col("term").str.extract_groups(r"^!?(?<key>[^!=]*)(?:!?=(?<values>.*))?$").struct
    terms = selectors.lazy().rename({"selector": "term"}).explode("term").drop_nulls("term")
    return (
        terms.with_columns(key=parts["key"], value=parts["values"].str.split("|"))
        .explode("value")
        .select(
            *("selector_id", "namespace", "term"),
            fact=pl.concat_str("key", "value", separator="=", ignore_nulls=True),
            is_negated=pl.col("term").str.contains("!", literal=True),
        )
    )


def _facts(label_sets: pl.DataFrame) -> pl.LazyFrame:
    """Each label, and each bare key."""
    labels = label_sets.lazy().rename({"labels": "fact"}).explode("fact").drop_nulls("fact")
    return pl.concat([labels, labels.with_columns(pl.col("fact").str.replace("=.*", ""))]).unique()


def _candidates(
    selectors: pl.DataFrame, label_sets: pl.DataFrame, terms: pl.LazyFrame, facts: pl.LazyFrame
) -> pl.LazyFrame:
    """Pairs that meet a selector's rarest term. A term that all pods meet, such as `team=shop`, would pair them all."""
    place = ["namespace", "fact"]
    wanted = terms.filter(~pl.col("is_negated")).join(
        facts.group_by(place).len(), on=place, how="left", nulls_equal=True
    )
    by_rarity = wanted.with_columns(pl.col("len").sum().over("selector_id", "term")).sort("len", "term")
    rarest = by_rarity.filter(pl.col("term") == pl.col("term").first().over("selector_id"))
    asks_for_nothing = selectors.lazy().join(wanted, on="selector_id", how="anti")
    pairs = [
        rarest.join(facts, on=place, nulls_equal=True),
        asks_for_nothing.join(label_sets.lazy(), on="namespace", nulls_equal=True),
    ]
    return pl.concat(one.select("selector_id", "labels_id") for one in pairs).unique()
