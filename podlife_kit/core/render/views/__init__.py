"""Pieces of HTML for notebooks and pages. Whatever came from a cluster is escaped on its way in."""

from podlife_kit.core.render.views.evidence import evidence
from podlife_kit.core.render.views.findings import (
    alert,
    answer,
    cases,
    findings,
    result_html,
    statement,
    story_html,
    verdict,
    verdicts,
)
from podlife_kit.core.render.views.html import Html, note
from podlife_kit.core.render.views.tables import figures, table, upstream_reports

__all__ = [
    "Html",
    "alert",
    "answer",
    "cases",
    "evidence",
    "figures",
    "findings",
    "note",
    "result_html",
    "statement",
    "story_html",
    "table",
    "upstream_reports",
    "verdict",
    "verdicts",
]
