"""A private, real Kubernetes on this machine, and the experiments that run on it."""

import lazy_loader

# The public names are listed in __init__.pyi. Each loads on first use, so reading results imports no cluster.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
