"""Frames that are worked out from a Capture's tables. Checks, plugins and notebooks all start from these."""
