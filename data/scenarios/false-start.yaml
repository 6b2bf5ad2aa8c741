about: A pod whose startup probe has never passed becomes Ready when the kubelet restarts.
upstream: https://github.com/kubernetes/kubernetes/issues/142305
finding: invariant/false-start
parameters:
  restart: true
steps:
  # It is a race in the kubelet's first look at each pod, so several pods take part.
  - apply:
      apiVersion: apps/v1
      kind: Deployment
      metadata: {name: slow}
      spec:
        replicas: 3
        selector: {matchLabels: {app: slow}}
        template:
          metadata: {labels: {app: slow}}
          spec:
            containers:
              - name: app
                image: ${image}
                command: [sleep, "86400"]
                # Nothing listens, and the probe does not give up for an hour.
                startupProbe: {tcpSocket: {port: 8080}, periodSeconds: 5, failureThreshold: 720}
  - until: SELECT pods FROM (SELECT COUNT(*) AS pods FROM containers WHERE state = 'running') WHERE pods = 3
  - kubelet: restart node-1
    when: ${restart}
  - sleep: 15
bug: SELECT name FROM pod_revisions WHERE ready
control:
  restart: false
