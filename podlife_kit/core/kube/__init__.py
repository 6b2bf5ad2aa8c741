"""What Kubernetes is, as tables: each kind and its kept fields, and each reason and STATUS word."""
