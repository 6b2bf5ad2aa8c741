"""Observations to tables: merging, the clock, coverage, lives, selection and the saved format."""
