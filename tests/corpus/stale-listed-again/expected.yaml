why: Two listings in a row show the pod Evicted and 1/1. That began with the first, at 6 s, and is over at 19 s.
modelled_on: https://github.com/kubernetes/kubernetes/issues/105358
counts: {pods: 1}
findings:
- {check: stale-status, subject: diskhog, metrics: {stale_s: [9, 13]}}
