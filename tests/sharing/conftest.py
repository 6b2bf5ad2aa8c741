import pytest


@pytest.fixture
def no_fleet_page(monkeypatch):
    """Spares a kernel's start-up where only the tables matter."""
    monkeypatch.setattr("podlife_kit.share.batches.running.run_notebook", lambda *arguments, **options: None)
