why: A written watch in which each pod breaks the rule that it is named for.
modelled_on: https://github.com/kubernetes/kubernetes/blob/master/test/e2e/node/pods.go
counts: {pods: 10}
findings:
- {check: invariant, subject: phase-regressed, cause: phase-regressed}
- {check: invariant, subject: restarts-fell, cause: restarts-fell}
- {check: invariant, subject: revived, cause: revived}
- {check: invariant, subject: exit-rewritten, cause: exit-rewritten}
- {check: invariant, subject: false-start, cause: false-start}
- {check: invariant, subject: never-terminal, cause: never-terminal}
- {check: invariant, subject: init-skipped, cause: init-skipped}
- {check: invariant, subject: statuses-removed, cause: statuses-removed}
- {check: invariant, subject: node-changed, cause: node-changed}
- {check: invariant, subject: deletion-undone, cause: deletion-undone}
