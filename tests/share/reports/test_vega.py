import pytest

from podlife_kit.share.reports import vega


@pytest.fixture
def bundlings(monkeypatch):
    made = []
    monkeypatch.setattr(vega, "_bundled", lambda: made.append("</script>") or "draw('</script>')")
    return made


def script_of_a_new_process():
    return vega.vega_script.__wrapped__()


def test_the_script_is_made_once_for_a_user(bundlings, monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert [script_of_a_new_process(), script_of_a_new_process()] == [r"draw('<\/script>')"] * 2
    assert len(bundlings) == 1


def test_a_cache_that_cannot_be_written_costs_only_time(bundlings, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "file"))
    assert [script_of_a_new_process(), script_of_a_new_process()] == [r"draw('<\/script>')"] * 2
    assert len(bundlings) == 2
