about: A hunt found invariant/exit-rewritten in this pod.
kubernetes: 1.34.3
parameters:
  activeDeadlineSeconds: 55
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        activeDeadlineSeconds: ${activeDeadlineSeconds}
        terminationGracePeriodSeconds: 10
        volumes: [{name: state, emptyDir: {}}]
        containers:
          - name: main-1
            image: ${image}
            command: [sh, -c, mkdir /state/main-1 && exit 1; trap 'exit 0' TERM; sleep 5 & wait; exit 3]
            volumeMounts: [{name: state, mountPath: /state}]
  - sleep: 82
bug: invariant/exit-rewritten
control:
  activeDeadlineSeconds: 86400
