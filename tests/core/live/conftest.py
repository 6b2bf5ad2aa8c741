import pytest


@pytest.fixture(autouse=True)
def own_kubeconfig(kubeconfig):
    """Every test here has a kubeconfig of its own, and no proxy."""
