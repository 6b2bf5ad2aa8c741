"""The notebook that the kit was imported into, if any."""

import sys
from typing import Any


def running_shell() -> Any:
    """IPython's shell, or None. Importing IPython only to ask would slow every command."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
