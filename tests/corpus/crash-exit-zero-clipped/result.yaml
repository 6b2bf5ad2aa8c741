capture:
  pods: 1
  pod_objects: 1
  events: 0
  nodes: 0
  now: '2021-06-16T11:52:22Z'
  now_how: inferred
skipped: []
findings:
  crash-loop:/Deployment/plainos-test:
    severity: error
    cause: exit
    how: inferred
    summary: Container plainos-test of (unnamed) has restarted 6 times in 6 min 14 s. It ends without an error, with code 0, and is started again.
    pods: [(unnamed)]
    nodes: [lab-main]
    start: '2021-06-16T11:46:08Z'
    end: '2021-06-16T11:52:22Z'
    figures:
      restarts: 6
      restarts_per_hour: 57.8
      exit_code: 0
      last_run_s: 0.0
      backoff_s: 374.0
      affected_pods: 1
found: [crash-loop]
clear: [stuck-terminating, stale-status, probe-kill, image-pull, unschedulable, start-blocked, not-ready, init-stuck, unexplained]
unknown:
  churn: 'Cannot tell for Deployment/plainos-test: only a list of events or a watch would show what came before, and there is neither.'
  quota-stall: 'Cannot tell for Deployment/plainos-test: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/plainos-test: only a watch or a list of events would show an earlier rollout, and there is neither.'
  node-lost: 'Cannot tell for Node/lab-main: its object was not read.'
  eviction: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  rollout-stalled: 'Cannot tell for Deployment/plainos-test: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/plainos-test: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/plainos-test: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for (unnamed): the data does not show whether its node is being drained.'
  slow-shutdown: 'Cannot tell for (unnamed): only a list of events or a watch would show what came before, and there is neither.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for (unnamed): only a watch, a recording or an audit log with bodies shows each status that it had.'
