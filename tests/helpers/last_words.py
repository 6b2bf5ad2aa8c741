"""A crashing pod, and what it printed."""

import json

from tests.helpers.builders import at, listing, pod, running, status, terminated, waiting

WORDS = "FATAL: pool_size: invalid integer 20x"
LOG = f"starting\n{WORDS}\nshutting down\n"
NOW = at(900)


def crashing(name="web-0", message=None, reason=None, **options):
    last = terminated(800, 801, 1, reason)
    last["terminated"]["message"] = message
    return pod(name, ready=None, containers=[status(waiting("CrashLoopBackOff"), restarts=7, last=last)], **options)


def unready(name="web-0"):
    return pod(name, ready=None, containers=[status(running(1))])


def pod_list(*pods):
    return json.dumps(listing(*pods) | {"kind": "PodList"}, indent=1) + "\n"


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder
