"""Reads and records live clusters. Nothing here changes one."""

from podlife_kit.core.live.recorder import Recording, record

__all__ = ["Recording", "record"]
