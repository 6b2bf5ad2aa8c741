about: On a busy kubelet, a pod that succeeds just before its deadline is reported as Succeeded, and then as Failed.
upstream: no report found
finding: invariant/phase-regressed
parameters:
  deadline_s: 25
# These were the defaults before 1.27. They let the pods' statuses queue up, as on a crowded node.
kubelet_config: {kubeAPIQPS: 5, kubeAPIBurst: 10}
steps:
  # It is a race between a queued status and the deadline, so many pods end within the seconds before it.
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: work}
      spec:
        completions: 30
        parallelism: 30
        backoffLimit: 100
        template:
          spec:
            restartPolicy: Never
            activeDeadlineSeconds: ${deadline_s}
            containers:
              - {name: app, image: "${image}", command: [sh, -c, 'usleep $((14000000 + RANDOM * 270))']}
  - sleep: 50
bug: SELECT name FROM pods WHERE phase = 'Failed' AND uid IN (SELECT uid FROM pod_revisions WHERE phase = 'Succeeded')
control:
  deadline_s: 86400
