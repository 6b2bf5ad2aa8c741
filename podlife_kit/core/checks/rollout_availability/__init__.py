"""Did a rollout leave fewer pods available than its strategy promises?

floor.py     the fewest pods that a strategy promises
dips.py      how far availability fell each time that a rollout took a Ready pod out of service
rows.py      the decision for each workload, and the proof of a fix
wording.py   what a finding says
"""

from podlife_kit.core.checks.rollout_availability import wording
from podlife_kit.core.checks.rollout_availability.rows import proof, rows
from podlife_kit.core.judge.collecting import RECORD
from podlife_kit.core.judge.declaration import Check, Figure

CHECK = Check(
    name="rollout-availability",
    rows=rows,
    judges="workload",
    clear="No rollout fell under its floor.",
    summary=wording.summary,
    explanation=wording.EXPLANATION,
    remark=wording.REMARK,
    causes=wording.CAUSES,
    figures={
        "floor": Figure(),
        "min_available": Figure(),
        "below_floor_s": Figure(harm=True),
        "pods_under_floor": Figure(harm=True),
        "max_terminating_ready": Figure(),
        "naive_ready": Figure(),
        "replicas": Figure(),
    },
    needs=["Pod"],
    collect=RECORD,
    reads_history=True,
    proof=proof,
    notebook="rollout-availability",
    alert="a dip under the floor can be over between two scrapes",
)
