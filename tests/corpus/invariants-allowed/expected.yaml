why: A written watch in which each pod comes near to breaking a rule, in a way that the API allows.
modelled_on: https://github.com/kubernetes/kubernetes/blob/master/test/e2e/node/pods.go
verdicts: {invariant: clear}
never:
- {check: invariant}
