about: After its node's reboot, a pod is Running instead of Pending while its init container runs again.
upstream: https://github.com/kubernetes/kubernetes/issues/126650
parameters:
  reboot: true
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: web}
      spec:
        volumes: [{name: disk, emptyDir: {}}]
        initContainers:
          # It is done at once the first time, and takes long the second.
          - name: prepare
            image: ${image}
            command: [sh, -c, "if [ -e /disk/ran ]; then sleep 86400; fi; touch /disk/ran"]
            volumeMounts: [{name: disk, mountPath: /disk}]
        containers:
          - {name: web, image: "${image}", command: [sleep, "86400"]}
  - kubectl: wait pod/web --for=condition=Ready --timeout=180s
  - node: reboot node-1
    when: ${reboot}
  - until: SELECT pod FROM containers WHERE container = 'prepare' AND state = 'running'
    when: ${reboot}
  - sleep: 10
bug: >
  SELECT name FROM pods JOIN containers ON pods.uid = containers.uid
  WHERE phase = 'Running' AND container = 'prepare' AND state = 'running'
control:
  reboot: false
