"""What turns a check's rows into findings and a verdict. It knows no check by name.

declaration.py, deciding.py, rules.py   what a check is written with
run.py                                  runs the checks, and calls the rest in this order:
rows.py ──▶ findings.py ──▶ verdicts.py ──▶ linking.py ──▶ why/ ──▶ judgement.py
"""
