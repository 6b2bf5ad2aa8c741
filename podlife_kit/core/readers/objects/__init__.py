"""Kubernetes objects as JSON or YAML, of any size, whole or damaged."""
