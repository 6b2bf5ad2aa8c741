"""kube-state-metrics as observations: from series to each object's states, and from states to revisions."""
