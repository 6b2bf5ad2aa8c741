about: A hunt found stale-status/kubelet in this pod.
kubernetes: 1.34.3
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod, finalizers: [example.com/hold]}
      spec:
        restartPolicy: Never
        activeDeadlineSeconds: 12
        terminationGracePeriodSeconds: 2
        containers:
          - name: main-1
            image: ${image}
            command: [sh, -c, trap 'exit 143' TERM; sleep 86400 & wait]
            readinessProbe: {tcpSocket: {port: 9}, periodSeconds: 2, failureThreshold: 3}
  - sleep: 8
  - kubelet: restart node-1
  - sleep: 35
  - kubelet: restart node-1
  - sleep: 2
  - kubectl: delete pods --all --wait=false --now
  - sleep: 27
bug: stale-status/kubelet
