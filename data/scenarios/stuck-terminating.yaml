about: A node dies under a StatefulSet, and no kubelet is left to confirm that its pod has stopped.
nodes: 2
node_grace_s: ${node_grace_s}
timers: unreachable toleration ${toleration_s} s (300 s), termination grace period ${grace_s} s (30 s)
parameters:
  replicas: 2
  node_grace_s: 20
  toleration_s: 10
  grace_s: 10
  watch_s: 90  # past the pod's deletion deadline
  out_of_service: false
steps:
  - apply:
      apiVersion: apps/v1
      kind: StatefulSet
      metadata: {name: db}
      spec:
        replicas: ${replicas}
        serviceName: db
        selector: &db {matchLabels: {app: db}}
        template:
          metadata: {labels: {app: db}}
          spec:
            terminationGracePeriodSeconds: ${grace_s}
            tolerations:
              - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: "${toleration_s}"}
              - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: "${toleration_s}"}
            # db-0 goes to node-1, which will die, and db-1 to the other node.
            affinity:
              nodeAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                  - {weight: 1, preference: {matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]}}
              podAntiAffinity:
                preferredDuringSchedulingIgnoredDuringExecution:
                  - {weight: 1, podAffinityTerm: {labelSelector: *db, topologyKey: kubernetes.io/hostname}}
            containers:
              - {name: db, image: "${image}", command: [sleep, "2147483647"]}
  - kubectl: rollout status statefulset/db --timeout=180s
  - until: SELECT name FROM pods WHERE name = 'db-0' AND node = 'node-1' AND ready
    timeout_s: 30
  - sleep: 5
  - kubelet: kill node-1
  - sleep: ${node_grace_s}
  - until: SELECT name FROM nodes WHERE unreachable
  - kubectl: taint node node-1 node.kubernetes.io/out-of-service=nodeshutdown:NoExecute
    when: ${out_of_service}
  - sleep: ${toleration_s}
  - sleep: ${grace_s}
  - sleep: ${watch_s}
bug: stuck-terminating
control:
  out_of_service: true
