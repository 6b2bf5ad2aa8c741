capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: null
  now_how: assumed
skipped: []
findings:
  unexplained:/press:
    severity: warning
    cause: failed
    how: inferred
    summary: press-w5rrq failed (Init:ContainerStatusUnknown), and no working pod is seen to take over.
    pods: [press-w5rrq]
    figures:
      affected: 1
  crash-loop:/press:
    severity: info
    cause: unknown
    how: inferred
    summary: 'An init container of press-w5rrq has failed. This does not count yet: it was failing when it ended, and nothing shows a working successor. The data
      does not show why.'
    pods: [press-w5rrq]
    figures:
      restarts: 0
      affected_pods: 1
found: [unexplained]
clear: [probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, drain-blocked]
unknown:
  churn: 'Cannot tell for press: only a list of events or a watch would show what came before, and there is neither.'
  stuck-terminating: 'Cannot tell for press-w5rrq: the data does not show whether it is being deleted.'
  quota-stall: 'Cannot tell for press: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for press: only a watch or a list of events would show an earlier rollout, and there is neither.'
  stale-status: 'Cannot tell for press-w5rrq: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  crash-loop: 'Cannot tell for press-w5rrq: it was failing when it ended, and nothing shows a working successor.'
  eviction: 'Cannot tell for press-w5rrq: only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for press: only its own object''s status would show that.'
  create-denied: 'Cannot tell for press: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for press: its latest pods failed, and the data does not show the Job''s end.'
  slow-shutdown: 'Cannot tell for press-w5rrq: only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for press-w5rrq: only a watch, a recording or an audit log with bodies shows each status that it had.'
