"""Rebuilds each pod's life from a dump, a live cluster or pasted text, to find, chart and measure lifecycle bugs.

>>> import podlife_kit as pk
>>> pk.check(pk.load("example:churn")).verdicts["churn"]
'found'
"""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so a command imports only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
