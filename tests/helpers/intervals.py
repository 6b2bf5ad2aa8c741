"""One pod's life in each generation of OpenShift's intervals."""

POD = {"namespace": "shop", "pod": "index-dczkb", "node": "n1"}
LIFE = (
    (4, "Created", None, {}),
    (4, "Scheduled", None, {"node": "n1"}),
    (7, "ContainerStart", "app", {}),
    (14, "Ready", "app", {}),
    (20, "GracefulDelete", None, {"duration": "30s"}),
    (22, "Deleted", None, {}),
    (22, "ContainerExit", "app", {"code": "137", "cause": "Error"}),
)


def item(generation, second, keys, reason, notes, text="", source="PodMonitor"):
    time = f"2024-05-06T10:00:{second:02}Z"
    locator = {"type": "Pod", "keys": keys}
    message = {"reason": reason, "cause": notes.get("cause", ""), "humanMessage": text, "annotations": notes}
    if generation == 3:
        return {"level": "Info", "source": source, "locator": locator, "message": message, "from": time, "to": time}
    found = {
        "level": "Info",
        "locator": " ".join(f"{'ns' if key == 'namespace' else key}/{value}" for key, value in keys.items()),
        "message": " ".join([*(f"{key}/{value}" for key, value in {"reason": reason, **notes}.items()), text]),
        "from": time,
        "to": None,
    }
    extras = {"tempSource": source, "tempStructuredLocator": locator, "tempStructuredMessage": message}
    return found | extras if generation == 2 else found


def life(generation, **options):
    return [
        item(generation, second, POD | {"uid": "1"} | ({"container": name} if name else {}), reason, notes, **options)
        for second, reason, name, notes in LIFE
    ]
