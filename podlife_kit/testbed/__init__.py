"""Reproduces the bugs on a real Kubernetes. The only part of the kit that writes to a cluster."""

from podlife_kit.testbed.cluster.private import Cluster, private_cluster
from podlife_kit.testbed.reproduction import Reproduction, reproduce

__all__ = ["Cluster", "Reproduction", "private_cluster", "reproduce"]
