"""Scenarios that make a bug happen. The only part of the kit that writes to a cluster."""
