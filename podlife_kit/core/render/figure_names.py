"""The checks' figures in words, for pages. Machine formats keep the names."""

# Only those that do not read well with spaces for underscores.
_WORDS = {
    "after_restart_s": "time since a restart",
    "apart_s": "time apart",
    "backoff_s": "time in back-off",
    "below_floor_s": "time under the floor",
    "blocked_s": "time blocked",
    "budget_s": "time that the probe allows",
    "failing_s": "time failing",
    "failure_threshold": "failureThreshold",
    "failures": "probe failures",
    "flaps": "losses of readiness",
    "grace_s": "grace period",
    "hard": "quota limit",
    "held_s": "time held open",
    "idle_s": "wait while there was room",
    "lost_s": "time lost",
    "max_terminating_ready": "most pods Terminating yet Ready",
    "min_available": "fewest available",
    "naive_ready": "Ready by the naive count",
    "nodes_affinity": "nodes ruled out by affinity",
    "nodes_lost": "lost or cordoned nodes that it might fit",
    "nodes_ports": "nodes ruled out by host ports",
    "nodes_resources": "nodes short of resources",
    "nodes_taint": "nodes tainted or cordoned",
    "nodes_volume": "nodes ruled out by volumes",
    "overdue_s": "time past the deadline",
    "pending_s": "time without a node",
    "pod_seconds": "pod-seconds",
    "preemption": "by preemption",
    "pressure": "by node pressure",
    "probe_budget_s": "time that the probe allows",
    "refused_s": "time refused",
    "room_after_s": "time until there was room",
    "short_lived_pods": "short-lived pods",
    "stale_s": "time stale",
    "stalled_s": "time stalled",
    "startup_s": "time to start",
    "stopping_s": "time to stop",
    "taint": "by a taint",
    "unavailable_s": "time unavailable",
    "unready_s": "time not Ready",
    "used": "quota used",
    "waiting_s": "time waiting",
}


def figure_in_words(name: str) -> str:
    """Any name will do, so a plugin's figures get words too.

    >>> figure_in_words("flaps_per_hour"), figure_in_words("last_run_s")
    ('losses of readiness per hour', 'last run')
    """
    base, per_hour, rest = name.partition("_per_hour")
    return (_WORDS.get(base, base) + per_hour + rest).removesuffix("_s").replace("_", " ")
