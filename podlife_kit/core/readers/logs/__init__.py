"""Logs from which objects and events are rebuilt: the API server's, a kubelet's, and OpenShift CI's intervals."""
