about: When every node loses the API server, all pods are marked unready, although their containers are ready and none is evicted.
upstream: https://github.com/kubernetes/kubernetes/issues/77864
node_grace_s: 15
parameters:
  cut_s: 25
steps:
  - kubectl: run web --image=${image}
  - kubectl: wait pod/web --for=condition=Ready --timeout=180s
  - node: partition node-1
  - sleep: ${cut_s}
  - node: heal node-1
  - sleep: 10
bug: >
  SELECT later.name FROM pod_revisions AS later JOIN pod_revisions AS earlier ON later.uid = earlier.uid
  WHERE earlier.ready AND NOT later.ready AND later.seen > earlier.seen
# A partition that ends within the node's grace period.
control:
  cut_s: 2
