about: A hunt found invariant/false-start in this pod.
kubernetes: 1.34.3
parameters:
  fault: true
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        containers:
          - name: main-1
            image: ${image}
            command: [sleep, '86400']
            startupProbe: {tcpSocket: {port: 9}, periodSeconds: 5, failureThreshold: 3}
  - sleep: 30
  - kubelet: restart node-1
    when: ${fault}
  - sleep: 30
bug: invariant/false-start
control:
  fault: false
