"""The workload that a selector which fits no pod was meant to fit.

Clusters are full of Services that nobody uses: left behind, or made ahead for replicas that may never come. What tells
a mistake from those is a workload that is plainly the one meant:

    it has the Service's name      Service/web selects app=web-v2, and there is Deployment/web, or pods with app=web
    it is one letter off           it selects app=profiles, and pods that no Service selects have app=profile
"""

import polars as pl

from podlife_kit.core.capture.expressions import WORKLOAD

_KIND_IN_A_NAME = r"-(?:svc|service|deploy|deployment|app)$"  # web-svc and web-deployment are namesakes
_OTHER_KEYS_FOR_APP = r"^(?:app\.kubernetes\.io/name|k8s-app)="
_GENERATED = r"^(?:pod-template-hash|controller-revision-hash)="
_LONGEST_LABEL = 100  # longer ones are hashes and paths, which nobody types


def stem(name: str) -> pl.Expr:
    return pl.col(name).str.replace(_KIND_IN_A_NAME, "")


def near_misses(services: pl.DataFrame, candidates: pl.DataFrame) -> pl.LazyFrame:
    """By each Service's `uid`: the `near_miss`, the terms that it `lacks`, and the labels that it `has` instead.

    `candidates` have `labels`, and say whether some other Service selects them, as `is_selected`.
    """
    candidates = candidates.join(services, on="namespace", how="semi", nulls_equal=True)
    numbered = candidates.sort(*WORKLOAD, pl.col("labels").list.join(",")).with_row_index("candidate").lazy()
    terms = services.lazy().select("uid", "namespace", "service", label="selector").explode("label")
    labels = numbered.select("candidate", "namespace", "is_selected", label="labels").explode("label")
    pairs = [
        _paired(services.lazy().with_columns(word=stem("service")), numbered.with_columns(word=stem("workload"))),
        _paired(
            terms.with_columns(word=_key(pl.col("label")) + "=" + stem("service")), labels.rename({"label": "word"})
        ),
        _paired(
            _misspellings(terms.join(labels, on=["namespace", "label"], how="anti", nulls_equal=True)),
            _misspellings(labels.filter(~pl.col("is_selected"))),
        ).with_columns(is_by_spelling=True),
    ]
    # One alike label proves little where the selector's other terms do not fit either.
    is_near = pl.col("is_by_spelling").is_null() | (pl.col("lacks").list.len() == 1)
    return (
        pl.concat(pairs, how="diagonal")
        .join(services.lazy().select("uid", "selector"), on="uid")
        .join(numbered.select("candidate", "labels", near_miss="subject"), on="candidate")
        .with_columns(lacks=pl.col("selector").list.set_difference("labels").list.sort())
        .filter(is_near)
        .sort(pl.col("lacks").list.len(), "candidate")
        .unique("uid", keep="first")
        .pipe(_with_labels_instead)
    )


def _paired(services: pl.LazyFrame, candidates: pl.LazyFrame) -> pl.LazyFrame:
    """Those that have a `word` in common. One candidate for each word keeps the pairs as few as the Services."""
    first = candidates.group_by("namespace", "word").agg(pl.min("candidate"))
    return services.join(first, on=["namespace", "word"], nulls_equal=True).select("uid", "candidate")


def _misspellings(labels: pl.LazyFrame) -> pl.LazyFrame:
    """Each label without its punctuation, whole and with each letter left out. Those one letter apart share one.

    `v1` and `v2` are two things, and no typo, as are `zone-a` and `zone-b`. So no digit is left out, and nothing
    of a label that has a lone letter.
    """
    under_one_key = pl.col("label").str.replace(_OTHER_KEYS_FOR_APP, "app=")
    plain, place = pl.col("plain"), pl.col("place")
    left_out, has_lone_letter = plain.str.slice(place, 1), pl.col("label").str.contains(r"=.*\b[a-z]\b")
    return (
        labels.filter(pl.col("label").str.len_chars() <= _LONGEST_LABEL)
        .with_columns(plain=under_one_key.str.to_lowercase().str.replace_all(r"[-_.]", ""))
        .with_columns(place=pl.int_ranges(0, plain.str.len_chars() + 1))
        .explode("place")
        .filter((left_out == "") | ~(left_out.str.contains(r"\d") | has_lone_letter))
        .with_columns(word=plain.str.head(place) + plain.str.slice(place + 1))
    )


def _with_labels_instead(misses: pl.LazyFrame) -> pl.LazyFrame:
    """Its labels with the keys that it fails on. If it has none of those keys, all that the selector does not name."""
    others = (
        pl.col("labels").list.set_difference("selector").list.filter(~pl.element().str.contains(_GENERATED)).list.sort()
    )
    each = misses.select("uid", "lacks", label=others).explode("label")
    has_failing_key = pl.col("lacks").list.eval(_key(pl.element())).list.contains(_key(pl.col("label")))
    instead = each.filter(has_failing_key).group_by("uid").agg(has=pl.col("label").sort())
    return misses.join(instead, on="uid", how="left").select(
        "uid", "near_miss", "lacks", has=pl.coalesce("has", others)
    )


def _key(label: pl.Expr) -> pl.Expr:
    return label.str.replace("=.*", "")
