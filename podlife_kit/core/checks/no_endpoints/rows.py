"""One row for each Service: whether traffic gets to a pod, and if not, why."""

import polars as pl

from podlife_kit.core.capture.expressions import moment, seconds
from podlife_kit.core.capture.model import Capture
from podlife_kit.core.checks.no_endpoints.matching import HAS_SELECTOR, with_backends
from podlife_kit.core.frames.window import clock_is_tight, is_recent
from podlife_kit.core.judge import rules
from podlife_kit.core.judge.deciding import decide, first_fitting

# What kubectl printed of its endpoints. Addresses count only with a port, so a Service without one proves nothing.
_PRINTS_ENDPOINTS = (pl.col("endpoints") > 0).fill_null(False)
_PRINTS_NO_ENDPOINTS = pl.col("endpoints").eq_missing(0) & pl.coalesce("ports", "printed_ports").is_not_null()

# What stands behind it: pods, or else a workload's template. Without a selector, somebody else writes its endpoints.
_NEEDS_NO_PODS = ~HAS_SELECTOR & (pl.col("shows_spec") | (pl.col("type") == "ExternalName"))
_HAS_PODS = pl.col("selected_pods") > 0
_HAS_ENDPOINTS = (_PRINTS_ENDPOINTS | (pl.col("ready_pods") > 0) | (pl.col("ready") > 0)).fill_null(False)
_NO_OTHER_POD_SERVES = pl.col("shows_all_labels") | _PRINTS_NO_ENDPOINTS
_UNREADY_SINCE = pl.coalesce("unready_since", "template_changed")

# A selector that fits nothing is a mistake only if some workload is plainly meant: see near_misses.py.
_FITS_NOTHING = HAS_SELECTOR & ~_HAS_PODS & pl.col("template").is_null() & ~_PRINTS_ENDPOINTS
_IS_MISTYPED = _FITS_NOTHING & pl.col("near_miss").is_not_null()
_IS_UNUSED = _FITS_NOTHING & ~_IS_MISTYPED & pl.col("shows_all_labels")

# Its workload is parked at zero replicas. A sufferer is a neighbour that lost readiness just after.
_IS_PARKED = pl.col("replicas").eq_missing(0) & ~_HAS_ENDPOINTS
_HAS_SUFFERER = pl.col("sufferer").is_not_null()


def rows(capture: Capture, min_s: float = 300, recent_s: float = 3600) -> pl.LazyFrame:
    services = capture.services.filter(pl.col("change").ne_missing("DELETED")).rename({"name": "service"})
    now = moment(capture.clock.now)
    timed = with_backends(services, capture).with_columns(
        unready_s=seconds(now, _UNREADY_SINCE), parked_s=seconds(now, "scaled")
    )
    is_unready, misses_its_ports = _is_unready(), _misses_its_ports()
    decided = decide(
        timed,
        (_NEEDS_NO_PODS, False),
        (misses_its_ports, True),
        (is_unready & (pl.col("unready_s") >= min_s).fill_null(True), True),
        (is_unready, rules.TOO_YOUNG),
        (_HAS_ENDPOINTS & _PRINTS_NO_ENDPOINTS, "it selects Ready pods, and the data does not show what else is amiss"),
        (_HAS_ENDPOINTS | (_HAS_PODS & pl.col("publishes_unready")), False),
        (~HAS_SELECTOR, "the data does not show its selector"),
        (_IS_PARKED & (_was_parked_lately(capture, recent_s) | _HAS_SUFFERER), True),
        (_IS_MISTYPED & _NO_OTHER_POD_SERVES, True),
        (_IS_PARKED | _IS_UNUSED, False),
        otherwise="the data does not show all pods with their labels",
    )
    causes = {
        "protocol": misses_its_ports & pl.col("has_other_protocol"),
        "port": misses_its_ports | (_lacks_named_port() & ~is_unready),
        "unready": is_unready,
        "scaled-to-zero": _IS_PARKED,
        "selector": _IS_MISTYPED | _IS_UNUSED,
    }
    return _for_findings(decided.with_columns(cause=first_fitting(causes, "unknown")))


def _for_findings(decided: pl.LazyFrame) -> pl.LazyFrame:
    """Adds how grave each row is, and what its sentences name."""
    surely_misses_its_ports = _misses_its_ports() & _lacks_named_port()
    is_hint = _misses_its_ports() & ~_lacks_named_port()  # a container may listen on a port that it does not declare
    is_unexplained = pl.col("holds").is_null() & _PRINTS_NO_ENDPOINTS
    return decided.with_columns(
        subject="Service/" + pl.col("service"),
        behind=pl.coalesce("behind", "template", "near_miss"),
        noted=pl.col("is_young") | _lacks_named_port() | _IS_MISTYPED | _IS_UNUSED | is_unexplained,
        is_down=surely_misses_its_ports | _IS_MISTYPED | (_IS_PARKED & _HAS_SUFFERER),
        is_hint=is_hint,
        how=pl.when(is_hint).then(pl.lit("inferred")),
        node=pl.when(cause="unready").then("node"),
        start=pl.when(cause="unready").then(_UNREADY_SINCE).when(cause="scaled-to-zero").then("scaled"),
        port=pl.col("port").cast(pl.String),
        to_scale=pl.col("template").str.to_lowercase(),
    )


def _is_unready() -> pl.Expr:
    """It has pods and none is Ready, or its workload wants pods and has none."""
    none_is_ready = _HAS_PODS & (pl.col("unready_pods") == pl.col("selected_pods")) & ~pl.col("publishes_unready")
    lacks_its_pods = (pl.col("replicas") > 0) & (pl.col("ready") == 0)
    return ((none_is_ready | lacks_its_pods) & _NO_OTHER_POD_SERVES & ~_PRINTS_ENDPOINTS).fill_null(False)


def _was_parked_lately(capture: Capture, recent_s: float) -> pl.Expr:
    # Where "now" is only the latest time in a quiet dump, the last change looks recent however old it is.
    is_dated = pl.col("scaled").is_not_null() & (pl.col("reported").is_not_null() | clock_is_tight(capture))
    # An operator or an autoscaler scales to zero on purpose.
    is_run_by_an_operator = pl.col("owner_kind").is_not_null() | pl.col("idles").fill_null(False)
    return is_dated & is_recent(capture, "scaled", recent_s) & ~is_run_by_an_operator


def _lacks_named_port() -> pl.Expr:
    """Where the pods' ports are shown without names, Ready pods that give no endpoint prove it."""
    is_proven = pl.col("shows_port_names") | (_PRINTS_NO_ENDPOINTS & (pl.col("ready_pods") > 0))
    return (_HAS_PODS & pl.col("misses_by_name") & is_proven).fill_null(False)


def _misses_its_ports() -> pl.Expr:
    """Working clusters have many ports that nobody declared, so a number counts only where little else explains it.

    Nothing counts while one port works, or for metrics. A headless Service's clients choose their port themselves.
    """
    all_is_declared = pl.col("declared").is_not_null() & ~pl.col("has_silent_container")
    # If other Services lead to all that is declared, this one is likely for a further port.
    is_meant_for_them = pl.col("has_spare_port") | pl.col("is_namesake")
    is_another_number = pl.col("target_port").is_not_null() & all_is_declared & is_meant_for_them
    is_suspect = (is_another_number | pl.col("has_other_protocol")) & ~pl.col("misses_by_name") & ~pl.col("headless")
    counts = pl.col("all_miss") & ~pl.col("is_for_metrics")
    return (counts & (_lacks_named_port() | is_suspect)).fill_null(False)
