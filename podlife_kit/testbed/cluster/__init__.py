"""A real Kubernetes in private Linux namespaces."""
