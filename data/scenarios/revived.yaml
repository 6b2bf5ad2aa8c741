about: Pods pass their deadline while the kubelet is away. Once they are Failed, a container that has ended runs or waits again.
upstream: no report found
finding: invariant/revived
parameters:
  deadline_s: 10
steps:
  # It is a race in the new kubelet's first look at each pod, so several pods take part.
  - apply:
      apiVersion: batch/v1
      kind: Job
      metadata: {name: crashing}
      spec:
        parallelism: 8
        backoffLimit: 100
        template:
          spec:
            restartPolicy: OnFailure
            activeDeadlineSeconds: ${deadline_s}
            containers:
              - {name: app, image: "${image}", command: [sh, -c, exit 3]}
  - until: SELECT pod FROM containers WHERE exit_code = 3
  - kubelet: kill node-1
  - sleep: 12
  - kubelet: restart node-1
  - sleep: 25
bug: invariant/revived
control:
  deadline_s: 86400
