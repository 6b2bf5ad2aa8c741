import json

import podlife_kit as pk


def test_kindless_events_among_the_exporters_own_log_lines(tmp_path):
    def line(minute, second, name, reason, message):
        time = f"2024-05-06T10:{minute:02}:{second:02}Z"
        about = {
            "kind": "Pod",
            "namespace": "shop",
            "name": name,
            "labels": {"app_kubernetes_io/name": "index"},
            "deleted": False,
        }
        metadata = {"name": f"{name}.{minute}{second}", "namespace": "shop", "creationTimestamp": time}
        event = {
            "metadata": metadata,
            "reason": reason,
            "message": message,
            "count": 1,
            "type": "Normal",
            "eventTime": None,
        }
        return json.dumps(
            event | {"firstTimestamp": time, "lastTimestamp": time, "clusterName": "", "involvedObject": about}
        )

    lines = [
        '{"level":"info","time":"2024-05-06T10:00:00Z","message":"Registering sink"}',
        "10:00AM INF Reading config",
    ]
    for turn, name in enumerate(("index-dczkb", "index-jfk9b", "index-sm5fc")):
        lines.append(line(turn * 10, 0, name, "Scheduled", f"Successfully assigned shop/{name} to n1"))
        lines.append(line(turn * 10, 20, name, "Killing", "Stopping container app"))
    (tmp_path / "exporter.log").write_text("\n".join(lines))
    capture = pk.load(tmp_path / "exporter.log")
    assert capture.events["reason"].sort().to_list() == ["Killing"] * 3 + ["Scheduled"] * 3
    assert capture.lives["lifetime_s"].to_list() == [20] * 3
    assert pk.check(capture).verdicts["churn"] == "found"
