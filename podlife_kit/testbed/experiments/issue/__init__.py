"""report.md: an experiment's result, to paste into an upstream issue.

report.py     its sections
by_hand.py    a run's steps as a shell script that needs only kubectl
waiting.py    an `until` step in that script
sequence.py   the short timeline
"""
