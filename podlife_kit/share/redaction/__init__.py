"""Pseudonyms for everything in a Capture that is not Kubernetes' own wording."""
