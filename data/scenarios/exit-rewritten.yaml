about: A container that is in back-off at its pod's deadline is reported with exit code 137, in place of the code that it gave.
upstream: no report found
finding: invariant/exit-rewritten
parameters:
  deadline_s: 25
steps:
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: crashing}
      spec:
        activeDeadlineSeconds: ${deadline_s}
        containers:
          - {name: app, image: "${image}", command: [sh, -c, exit 3]}
  - sleep: 45
bug: SELECT pod FROM container_revisions WHERE exit_code = 137
control:
  deadline_s: 86400
