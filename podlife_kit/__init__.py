"""Rebuilds each pod's life from a dump, a live cluster or pasted text, to find, chart and measure lifecycle bugs.

>>> import podlife_kit as pk
>>> pk.check(pk.load("example:churn")).verdicts["churn"]
'found'
"""

import lazy_loader

from podlife_kit.common.ipython import running_shell as _running_shell

# The public names are listed in __init__.pyi. Each loads on first use, so a command imports only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _show_offline(chart: object) -> object:
    from podlife_kit.core.charts.theme import shown_offline

    return shown_offline(chart)


# Altair fetches its scripts from a CDN. IPython takes a formatter by a class's name, so Altair need not load yet.
if _shell := _running_shell():
    _shell.display_formatter.mimebundle_formatter.for_type("altair.vegalite.v6.api.TopLevelMixin", _show_offline)
