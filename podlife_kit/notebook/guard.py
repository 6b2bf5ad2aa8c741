"""Keeps a notebook from drawing the source before, when a new one has failed to load."""

import re
from typing import TYPE_CHECKING, NoReturn

from podlife_kit.common.errors import PodlifeError
from podlife_kit.common.ipython import running_shell

if TYPE_CHECKING:
    from IPython.core.interactiveshell import ExecutionResult

_SETS_A_SOURCE = re.compile(r"^(source|before|after|batch) *=", re.MULTILINE)  # as the shipped notebooks name theirs


class _Unread:
    """A notebook sets its variables to this before it loads, so that after a failed load no cell draws old data."""

    def __getattr__(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self.__fspath__()

    def __fspath__(self) -> NoReturn:
        raise PodlifeError("nothing is loaded. Mend the error in the first cells, and run all cells again.")

    __str__ = __fspath__


unread = _Unread()

if shell := running_shell():

    def _forget_source(ran: "ExecutionResult | None") -> None:
        """A cell that fails may not have set `source`, and Run All may go on to load what it was before."""
        if ran and ran.info and not ran.success:
            shell.user_ns.update(dict.fromkeys(_SETS_A_SOURCE.findall(ran.info.raw_cell or ""), unread))

    shell.events.register("post_run_cell", _forget_source)
