"""A small dump with churn and a stuck pod, as JSON and as YAML."""

import json

import yaml

from tests.helpers import builders as b

OBJECTS = [
    *(
        event
        for turn, name in enumerate(("dczkb", "jfk9b", "sm5fc"))
        for event in b.short_life(f"index-{name}", turn * 600, 20)
    ),
    b.node("node-2", lost=100),
    b.pod("db-0", owner="StatefulSet/db", node="node-2", deleted=400),
    b.pod("web-7c9d6f58b4-x2rkm", owner="ReplicaSet/web-7c9d6f58b4"),
]
JSON = json.dumps(b.listing(*OBJECTS), indent=2)
YAML = yaml.safe_dump(b.listing(*OBJECTS))
