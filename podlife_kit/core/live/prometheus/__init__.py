"""Reads pod history from a Prometheus, or from anything that has its query API."""
