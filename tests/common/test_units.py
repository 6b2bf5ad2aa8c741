from podlife_kit.common.units import duration, parse_duration, parse_quantity


def test_units():
    assert [parse_quantity(text) for text in ("500m", "1Ki", "2e3", "1x", None)] == [0.5, 1024, 2000, None, None]
    assert [parse_duration(text) for text in ("10m0s", "1h30m", "2025", "")] == [600, 5400, None, None]
    assert [duration(n) for n in (13.2, 305, 660, 7800, 432000)] == ["13 s", "5 min 5 s", "11 min", "2 h 10 min", "5 d"]
