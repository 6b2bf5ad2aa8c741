"""Makes two tables of the pod templates that the readers held. The templates themselves go no further."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise

import msgspec
import polars as pl

from podlife_kit.core.capture.changes.objects import config_writes
from podlife_kit.core.capture.expressions import TIME
from podlife_kit.core.kube import pod_templates
from podlife_kit.core.kube.kinds import CONFIGS, CONTROLLER_REVISIONS, WORKLOADS
from podlife_kit.core.kube.pod_templates import Difference, Setting
from podlife_kit.core.readers.held_templates import HeldTemplates, Holder

_TEXT = pl.String()
DIFFERENCES, USES = "template_differences", "config_uses"
SCHEMAS = {
    # How the revision that `name` holds differs from the one before it, which `previous` holds.
    DIFFERENCES: pl.Schema(
        dict.fromkeys(("namespace", "owner_kind", "owner_name", "name", "previous"), _TEXT)
        | {"number": pl.Int64(), "is_reused": pl.Boolean(), "seen": TIME, "is_whole": pl.Boolean()}
        | dict.fromkeys(("container", "setting", "key", "change", "before", "after"), _TEXT)
    ),
    # The ConfigMaps and Secrets that each template refers to, in namespaces where any was written to.
    USES: pl.Schema(dict.fromkeys(("namespace", "kind", "name", "config_kind", "config_name"), _TEXT)),
}
# Two revisions always differ, if only in what could not be compared.
_SOMETHING = Difference(Setting("", "template"), "changed", None, None)


def tables_of(held: HeldTemplates, tables: Mapping[str, pl.DataFrame]) -> dict[str, pl.DataFrame]:
    found = {DIFFERENCES: list(_differences(held, tables)), USES: list(_uses(held, tables))} if held.encoded else {}
    return {name: pl.DataFrame(found.get(name), schema, orient="row") for name, schema in SCHEMAS.items()}


def _differences(held: HeldTemplates, tables: Mapping[str, pl.DataFrame]) -> Iterator[tuple[object, ...]]:
    @lru_cache(2)  # each is needed twice in a row
    def sealed(holder: Holder) -> pod_templates.Sealed:
        return pod_templates.sealed(msgspec.json.decode(held.encoded[holder]))

    for owner, holders in _holders_by_number(held, tables).items():
        for (earlier, old), (number, new) in pairwise(sorted(holders.items())):
            if number != earlier + 1 or old == new:
                continue
            before, after = sealed(old), sealed(new)
            numbers = held.numbers[new]
            pair = (*owner, new.name, old.name, number, number > min(numbers), numbers[number])
            for setting, how, *values in pod_templates.differences(before, after) or [_SOMETHING]:
                where = (setting.container or None, setting.field, setting.key or None)
                yield (*pair, before.key_name == after.key_name, *where, how, *values)


def _holders_by_number(
    held: HeldTemplates, tables: Mapping[str, pl.DataFrame]
) -> dict[tuple[str, ...], dict[int, Holder]]:
    """For each owner, as its namespace, kind and name."""
    columns = ("namespace", "kind", "name", "owner_kind", "owner_name", "created")
    of_sets = tables[CONTROLLER_REVISIONS.name].with_columns(kind=pl.lit("ControllerRevision"))
    owned = pl.concat([tables[WORKLOADS.name].select(columns), of_sets.select(columns)]).drop_nulls("owner_name")
    found: dict[tuple[str, ...], dict[int, Holder]] = defaultdict(dict)
    for namespace, kind, name, *owner in owned.unique().sort("created", pl.all()).drop("created").iter_rows():
        holder = Holder(namespace, kind, name)
        found[namespace, *owner] |= dict.fromkeys(held.numbers.get(holder, ()), holder)
    return found


def _uses(held: HeldTemplates, tables: Mapping[str, pl.DataFrame]) -> Iterator[tuple[object, ...]]:
    configs = tables[CONFIGS.name]
    namespaces = set(config_writes(configs)["namespace"]) if configs.height else set()
    for holder in sorted((one for one in held.encoded if one.namespace in namespaces), key=str):
        yield from ((*holder, *used) for used in pod_templates.uses(msgspec.json.decode(held.encoded[holder])))
