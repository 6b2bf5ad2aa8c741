about: A hunt found stuck-terminating/kubelet in this pod.
kubernetes: 1.34.3
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: pod}
      spec:
        restartPolicy: OnFailure
        terminationGracePeriodSeconds: 10
        volumes: [{name: state, emptyDir: {}}]
        containers:
          - name: main-1
            image: ${image}
            command: [sh, -c, trap 'exit 143' TERM; sleep 86400 & wait]
            lifecycle: {preStop: {exec: {command: [sleep, '1']}}}
          - name: main-2
            image: ${image}
            command:
              - sh
              - -c
              - mkdir /state/main-2 && exit 1; (sleep 0 && httpd -p 8081 &); sleep 5 & wait; exit 0
            volumeMounts: [{name: state, mountPath: /state}]
            lifecycle: {preStop: {exec: {command: [sleep, '10']}}}
            startupProbe: {tcpSocket: {port: 8081}, periodSeconds: 5, failureThreshold: 100}
  - sleep: 23
  - runtime: restart node-1
  - sleep: 11
  - kubectl: delete pods --all --wait=false --now
  - sleep: 19
  - kubelet: pause node-1
  - sleep: 17
  - kubelet: resume node-1
  - sleep: 4
  - runtime: restart node-1
  - sleep: 68
bug: stuck-terminating/kubelet
