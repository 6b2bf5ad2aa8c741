"""Finds each pod's owner and top owner: from references and events where they exist, else from its name."""

import polars as pl

from podlife_kit.core.kube.kinds import KEEPS_PODS

# Generated suffixes have had no vowels since 1.5. Older ones are told from words by a digit or by what precedes them.
_SAFE = "[bcdfghjklmnpqrstvwxz2456789]"
_HASH = rf"(?:{_SAFE}{{6,10}}|\d{{9,10}})"
_SUFFIX = "[a-z0-9]{5}"
_TASK_ENDING = r"-\d+-(?:deploy|hook-(?:pre|mid|post))$"
# A pod's name, the part of it that is its owner's name, and the kind that names its pods so. The first fit counts.
_STEMS = (
    (rf"^(.+)--1-{_SUFFIX}$", "Job"),  # as 1.22 named them
    (rf"^(.+-[23]\d{{7}})(?:-\d{{1,5}})?-{_SUFFIX}$", "Job"),  # a CronJob's minute, and perhaps an index
    (rf"^(.+-1[4-6]\d{{6}}[02468]0)-{_SUFFIX}$", "Job"),  # up to 1.20, a CronJob's whole minute in seconds
    (rf"^(.+-{_HASH})-{_SUFFIX}$", "ReplicaSet"),
    (r"^(.+-\d+)-build$", "Build"),
    (r"^(.+-\d+)-(?:deploy|hook-(?:pre|mid|post))$", "ReplicationController"),
    (rf"^(.+-\d{{1,3}})-{_SUFFIX}$", "ReplicationController"),
    (rf"^(.+)-{_SAFE}{{5}}$", None),
    (rf"^(.{{58}}){_SAFE}{{5}}$", None),  # a long prefix is cut, and loses its hyphen
    (r"^(.+)-\d{1,3}$", None),
)
_PARENT_KINDS = ["Deployment", "CronJob", "DeploymentConfig"]
_PARENT_NAMES = {
    "ReplicaSet": (rf"^(.+)-{_HASH}$", "Deployment"),
    "Job": (r"^(.+)-\d{8,10}$", "CronJob"),
}
_KNATIVE_REVISION = r"-\d{5}-deployment$"
_SHOWS_OWNER = pl.col("shows_owner")


def with_owners(lives: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """Completes `owner_kind` and `owner_name`, and adds the top owner, `owner_how`, `revision` and `role`."""
    is_static = pl.col("static_hash").is_not_null() | pl.col("owner_kind").eq_missing("Node")
    is_static |= pl.col("uid").str.contains("^[0-9a-f]{32}$")
    by_label = pl.col("catalog").is_not_null() & pl.col("owner_name").is_null()
    lives = lives.with_columns(
        is_static=is_static,
        owner_kind=pl.when(by_label).then(pl.lit("CatalogSource")).otherwise("owner_kind"),
        owner_name=pl.coalesce("owner_name", "catalog"),
        owner_how=pl.when(pl.col("owner_name").is_not_null()).then(pl.lit("observed")).otherwise(pl.lit("inferred")),
    )
    lives = with_top_owner(_with_guessed_owners(lives, workloads), workloads)
    # Static pods are named after their node, as in `etcd-master-0`. Those of all nodes count as one workload.
    per_node_stem = pl.col("name").str.strip_suffix("-" + pl.col("node").fill_null(""))
    is_alone = pl.col("workload").is_null()
    stands_for_node = pl.col("is_static") | pl.col("owner_kind").eq_missing("ConfigMap")
    stands_for_node |= ~_SHOWS_OWNER & pl.col("owner_kind").is_null() & (per_node_stem != pl.col("name"))
    kind = pl.when(stands_for_node).then(None).when(is_alone).then(pl.lit("Pod")).otherwise("workload_kind")
    lives = lives.with_columns(
        workload=pl.when(stands_for_node).then(per_node_stem).otherwise(pl.coalesce("workload", "name")),
        workload_kind=kind,
        owner_how=pl.when(is_alone & _SHOWS_OWNER).then(pl.lit("observed")).otherwise("owner_how"),
        revision=pl.when(pl.col("owner_kind").is_in(["ReplicaSet", "ReplicationController"]))
        .then("owner_name")
        .otherwise("template_hash"),
    )
    return lives.with_columns(subject=subject(), role=_role())


def family() -> pl.Expr:
    """Hooks, pipelines and OpenShift's installers make each attempt under a new name."""
    attempt = rf"^(Job/.+)-(?:{_SAFE}{{5}}|\d{{8,}})$|^(?:Pod/)?(installer|revision-pruner)-\d+.*"
    return pl.col("subject").str.replace(attempt, "${1}${2}")


def subject() -> pl.Expr:
    return pl.concat_str("workload_kind", "workload", separator="/", ignore_nulls=True)


def with_top_owner(rows: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """From (namespace, owner_kind, owner_name, deployment_config) to `workload_kind`, `workload` and `subject`."""
    nothing = pl.lit(None, pl.String)
    rows = rows if "deployment_config" in rows else rows.with_columns(deployment_config=nothing)
    if rows.is_empty():
        return rows.with_columns(workload=nothing, workload_kind=nothing, subject=nothing)
    keys = ["namespace", "owner_kind", "owner_name"]
    has_parent = pl.col("owner_kind").is_in(_PARENT_KINDS)
    parents = workloads.unique(["namespace", "kind", "name"], keep="last").select(
        "namespace",
        owner_kind="kind",
        owner_name="name",
        parent_kind=pl.when(has_parent).then("owner_kind"),
        parent=pl.when(has_parent).then("owner_name"),
        parent_config="deployment_config",
        shows_parent=_SHOWS_OWNER,
    )
    kind, name = pl.col("owner_kind"), pl.col("owner_name")
    may_guess = ~pl.col("shows_parent").fill_null(False)
    config = pl.coalesce("parent_config", "deployment_config", pl.when(may_guess).then(name.str.extract(r"^(.+)-\d+$")))
    candidates = [(pl.col("parent"), pl.col("parent_kind"))]
    candidates += [(pl.when(kind == "ReplicationController").then(config), pl.lit("DeploymentConfig"))]
    candidates += [
        (pl.when(may_guess & (kind == child)).then(name.str.extract(pattern)), pl.lit(parent))
        for child, (pattern, parent) in _PARENT_NAMES.items()
    ]
    candidates += [(name, kind)]
    owners = rows.select(*keys, "deployment_config").unique(keys, keep="first", maintain_order=True)
    tops = owners.join(parents, on=keys, how="left", nulls_equal=True).select(
        *keys,
        workload=pl.coalesce(found for found, _ in candidates),
        workload_kind=pl.coalesce(pl.when(found.is_not_null()).then(its_kind) for found, its_kind in candidates),
        may_guess=may_guess,
    )
    # Knative rolls out from one Deployment to the next; where only names are known, the service is the workload.
    is_knative = pl.col("may_guess") & pl.col("workload").str.contains(_KNATIVE_REVISION)
    tops = tops.with_columns(
        workload=pl.when(is_knative).then(pl.col("workload").str.replace(_KNATIVE_REVISION, "")).otherwise("workload"),
        workload_kind=pl.when(is_knative).then(None).otherwise("workload_kind"),
    )
    return rows.join(
        tops.drop("may_guess").with_columns(subject=subject()),
        on=keys,
        how="left",
        nulls_equal=True,
        maintain_order="left",
    )


def _with_guessed_owners(lives: pl.DataFrame, workloads: pl.DataFrame) -> pl.DataFrame:
    """From a pod with the same prefix whose owner is known, else from a workload of that name, else from the name."""
    # A pod that would show its owner, and has neither one nor a generateName, truly stands alone.
    is_open = pl.col("owner_name").is_null() & (~_SHOWS_OWNER | pl.col("generate_name").is_not_null())
    near = lives.select(
        "uid", "namespace", "name", "generate_name", "shows_owner", "owner_kind", "owner_name", "is_static"
    )
    near = near.filter(is_open.any().over("namespace"))
    if near.is_empty():
        return lives
    stems = [(pl.col("name").str.extract(pattern), kind) for pattern, kind in _STEMS]
    near = near.with_columns(
        stem=pl.coalesce(pl.col("generate_name").str.strip_suffix("-"), *(stem for stem, _ in stems)),
        prefix=pl.col("name").str.replace(rf"(?:{_SUFFIX}|-\d{{1,3}})$", ""),
    )
    guesses = near.filter(is_open, pl.col("stem").is_not_null()).select(
        "uid",
        "namespace",
        "stem",
        "prefix",
        named_kind=pl.when(~_SHOWS_OWNER).then(
            pl.coalesce(pl.when(stem.is_not_null()).then(pl.lit(kind or "")) for stem, kind in stems).replace("", None)
        ),
    )
    siblings = (
        near.filter(pl.col("owner_name").is_not_null(), ~pl.col("is_static"), pl.col("stem").is_not_null())
        .sort("owner_kind", "owner_name")
        .unique(["namespace", "prefix"], keep="first")
        .select("namespace", "prefix", sibling_kind="owner_kind", sibling_owner="owner_name")
    )
    makers = (
        workloads.filter(~pl.col("kind").is_in(_PARENT_KINDS)).sort("kind").unique(["namespace", "name"], keep="first")
    )
    guesses = guesses.join(siblings, on=["namespace", "prefix"], how="left", nulls_equal=True).join(
        makers.select("namespace", stem="name", maker_kind="kind"),
        on=["namespace", "stem"],
        how="left",
        nulls_equal=True,
    )
    guesses = guesses.select(
        "uid",
        guessed_kind=pl.coalesce("sibling_kind", "maker_kind", "named_kind"),
        guessed_name=pl.coalesce("sibling_owner", "stem"),
    )
    return lives.join(guesses, on="uid", how="left", maintain_order="left").with_columns(
        owner_kind=pl.coalesce("owner_kind", "guessed_kind"), owner_name=pl.coalesce("owner_name", "guessed_name")
    )


def _role() -> pl.Expr:
    """`task` pods are meant to finish, `static` ones belong to a kubelet, and `service` pods are meant to stay."""
    name, policy = pl.col("name"), pl.col("restart_policy")
    named_as_task = name.str.contains(
        rf"{_TASK_ENDING}|-\d+-build$|^(?:installer|revision-pruner)-\d+-|-debug(?:-.{{5}})?$"
    )
    # OpenShift's metrics give no policy. Under Always, a container that has ended would have been started again.
    acts_as_task = pl.col("ended_by_itself") & (pl.col("restarts") == 0)
    acts_as_task &= ~pl.col("owner_kind").is_in(KEEPS_PODS).fill_null(False)
    is_task = pl.any_horizontal(
        pl.col("owner_kind").is_in(["Job", "Build"]),
        pl.col("deployer_for").is_not_null() | pl.col("build").is_not_null(),
        policy.is_in(["Never", "OnFailure"]),
        policy.is_null() & (named_as_task | acts_as_task),
    )
    return pl.when("is_static").then(pl.lit("static")).when(is_task).then(pl.lit("task")).otherwise(pl.lit("service"))
