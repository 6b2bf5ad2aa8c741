"""A real Kubernetes on this machine, inside namespaces of its own."""
