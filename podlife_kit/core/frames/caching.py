"""Works a frame out once for each Capture, however many checks ask for it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from podlife_kit.core.capture.model import Capture

Made = TypeVar("Made")


def once_per_capture(function: Callable[[Capture], Made]) -> Callable[[Capture], Made]:
    made = WeakKeyDictionary[Capture, Made]()

    @wraps(function)
    def cached(capture: Capture) -> Made:
        if capture not in made:
            made[capture] = function(capture)
        return made[capture]

    return cached
