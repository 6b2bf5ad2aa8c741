"""Runs notebooks through papermill, and writes pages that open offline."""
