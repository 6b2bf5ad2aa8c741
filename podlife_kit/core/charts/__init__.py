"""Tables in, Altair charts out. Each chart displays offline, and keeps text from a cluster in its data."""

from podlife_kit.core.charts.pod_timeline import timeline

__all__ = ["timeline"]
