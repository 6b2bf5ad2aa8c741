"""Is there trouble that no other check claims? This one quotes what it saw, and guesses no cause.

rows.py      all trouble that shows: in pods, in workloads and in Warning events
claims.py    what is left of that once the other checks have had their say
wording.py   what a finding says
"""

import polars as pl

from podlife_kit.core.checks.unexplained import wording
from podlife_kit.core.checks.unexplained.claims import unclaimed
from podlife_kit.core.checks.unexplained.rows import rows
from podlife_kit.core.judge import proofs
from podlife_kit.core.judge.declaration import CausedBy, Check, Figure

CHECK = Check(
    name="unexplained",
    rows=rows,
    judges="object",
    clear="There is no trouble beyond what other checks report.",
    summary=wording.SUMMARY,
    passed=wording.PASSED,
    explanation=wording.EXPLANATION,
    causes=wording.CAUSES,
    figures={"affected": Figure("count", harm=True), "lasted_s": Figure()},
    proof=proofs.all_have(pl.col("is_ready") | (pl.col("phase") == "Succeeded"), "become Ready"),
    caused_by=[CausedBy("node-lost", ["no-ready-node"], anywhere=True)],
    fallback=unclaimed,
    alert="it is whatever no other check claims",
)
