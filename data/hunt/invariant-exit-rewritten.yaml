about: A hunt found invariant/exit-rewritten in this pod.
kubernetes: 1.34.3
parameters:
  fault: true
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        activeDeadlineSeconds: 18
        initContainers:
          - name: sidecar-1
            image: ${image}
            restartPolicy: Always
            command: [sh, -c, exit 3]
            lifecycle: {postStart: {exec: {command: [sleep, '10']}}, preStop: {exec: {command: [sleep, '1']}}}
        containers: [{name: main-3, image: '${image}'}]
  - sleep: 38
  - kubelet: restart node-1
    when: ${fault}
  - sleep: 26
bug: invariant/exit-rewritten
control:
  fault: false
