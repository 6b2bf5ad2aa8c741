about: A hunt found stale-status/kubelet in this pod.
kubernetes: 1.34.3
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod, finalizers: [example.com/hold]}
      spec:
        restartPolicy: OnFailure
        activeDeadlineSeconds: 25
        terminationGracePeriodSeconds: 30
        containers:
          - name: main-1
            image: ${image}
            command: [sh, -c, trap 'exit 0' TERM; (sleep 5 && httpd -p 8080 &); sleep 86400 & wait]
            readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 5, failureThreshold: 3}
            livenessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2, failureThreshold: 3}
  - sleep: 17
  - kubelet: restart node-1
  - sleep: 35
  - node: reboot node-1
  - sleep: 40
bug: stale-status/kubelet
