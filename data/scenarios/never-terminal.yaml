about: A deleted pod that a finalizer holds never becomes Succeeded or Failed, though its containers have stopped.
upstream: https://github.com/kubernetes/kubernetes/issues/116410
finding: invariant/never-terminal
parameters:
  restart_policy: Always
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: held, finalizers: [example.com/hold]}
      spec:
        restartPolicy: ${restart_policy}
        terminationGracePeriodSeconds: 2
        containers:
          - {name: app, image: "${image}", command: [sleep, "86400"]}
  - kubectl: wait pod/held --for=condition=Ready --timeout=180s
  - kubectl: delete pod held --wait=false
  - until: SELECT pod FROM containers WHERE state != 'running'
  - sleep: 20
  - kubectl: [patch, pod, held, --type=merge, -p, '{"metadata": {"finalizers": null}}']
  - until: SELECT name FROM pods WHERE change = 'DELETED'
bug: SELECT name FROM pods WHERE phase NOT IN ('Succeeded', 'Failed')
control:
  restart_policy: Never
