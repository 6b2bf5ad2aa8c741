"""Looks for bugs that nobody has reported, and makes the shortest file that shows one.

    drawing.py ──▶ Plan ──▶ document ──▶ shrinking.py ──▶ a scenario file, with its control
    captured.py ──▶ Plan ──▶ document

plan.py        a pod's shape, what its containers do, and what happens to it
documents.py   a scenario file as plain data, and its text; cuts.py has the ways to make one smaller
rounds.py      many plans side by side on one node; hunting.py plays rounds until its time is up
trials.py      many documents side by side on one cluster
findings.py    what a hunt leaves in its folder
"""
