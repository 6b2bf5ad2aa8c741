"""Did work that a quota refused go on waiting after there was room for it?

    refused ──── the quota is full ────▶ room ──── it stands unused (`idle_s`) ────▶ the next attempt

room.py      when a quota had room for a pod that it had refused
waits.py     each wait from a refusal to the next attempt, and how it ended
rows.py      the wait that speaks for each workload, its cause, and the proof of a fix
wording.py   what a finding says
"""

from podlife_kit.core.checks.quota_stall import wording
from podlife_kit.core.checks.quota_stall.rows import proof, rows
from podlife_kit.core.frames.quota import IS_QUOTA
from podlife_kit.core.judge.declaration import Check, Figure

CHECK = Check(
    name="quota-stall",
    rows=rows,
    judges="workload",
    clear="No quota refused a pod.",
    summary=wording.summary,
    causes=wording.CAUSES,
    figures={
        "idle_s": Figure(harm=True),
        "blocked_s": Figure(),
        "room_after_s": Figure(),
        "refusals": Figure(),
        "used": Figure(),
        "hard": Figure(),
    },
    collect="{kubectl} get quota,ev,po,rs,jobs --show-managed-fields -o json > dump.json",
    looks_for=IS_QUOTA,
    reads_history=True,
    proof=proof,
    notebook="quota-stall",
    alert="metrics do not show which quota refused a pod, or how much room it needs",
)
