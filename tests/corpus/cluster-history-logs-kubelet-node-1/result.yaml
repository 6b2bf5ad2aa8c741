capture:
  pods: 24
  pod_objects: 0
  events: 0
  nodes: 0
  now: '2026-12-25T16:20:07Z'
  now_how: observed
skipped: []
findings:
  probe-kill:well/Deployment/pump:
    severity: warning
    cause: liveness
    how: inferred
    summary: The liveness probe killed container app 8 times, after 24 failures in all.
    pods: [pump-6dc79cf446-qzx7q]
    start: '2026-12-25T16:12:02Z'
    end: '2026-12-25T16:20:07Z'
    figures:
      kills: 8
      failures: 24
  crash-loop:well/Deployment/pump:
    severity: warning
    cause: probe
    caused_by: probe-kill:well/Deployment/pump
    how: inferred
    summary: Container app of pump-6dc79cf446-qzx7q has restarted 7 times in 8 min 19 s. A failing probe kills it.
    pods: [pump-6dc79cf446-qzx7q]
    start: '2026-12-25T16:12:47Z'
    end: '2026-12-25T16:20:07Z'
    figures:
      restarts: 7
      restarts_per_hour: 50.5
      affected_pods: 1
  churn:orchard/feed:
    severity: warning
    cause: deleted
    how: observed
    summary: 6 pods lived about 45 s each, one every 70 s.
    pods: [feed-pd7vg, feed-pf7hb, feed-g6sxh, feed-9djr7, feed-gs9gl, feed-jbgmh]
    start: '2026-12-25T16:12:06Z'
    end: '2026-12-25T16:18:41Z'
    figures:
      short_lived_pods: 6
      median_lifetime_s: 45.0
      median_gap_s: 70.0
      pod_seconds: 270.0
      rounds: 6
  image-pull:forge/Deployment/anvil:
    severity: warning
    cause: network
    how: inferred
    summary: 'anvil-868cc7c84c-zfkv2 cannot pull the image localhost/absent:1: the registry could not be reached. It has gone on for 8 min 20 s. The error: failed
      to do request: Head "http://localhost/v2/absent/manifests/1": dial tcp 127.0.0.1:80: connect: connection refused (ErrImagePull).'
    pods: [anvil-868cc7c84c-zfkv2]
    start: '2026-12-25T16:11:47Z'
    end: '2026-12-25T16:20:07Z'
    figures:
      affected_pods: 1
      failing_s: 499.6
      attempts: 6
  slow-shutdown:barn/Deployment/baler:
    severity: warning
    cause: killed
    how: inferred
    summary: 2 pods did not stop within the grace period of 30 s, and container app was killed.
    pods: [baler-697dcc9ddf-ff6vn, baler-697dcc9ddf-vd97t]
    start: '2026-12-25T16:13:17Z'
    end: '2026-12-25T16:13:48Z'
    figures:
      killed_pods: 2
      grace_s: 30.0
  unexplained:dock/Deployment/crane:
    severity: warning
    cause: warning
    how: observed
    summary: 'The warning Unhealthy came 103 times in 8 min 18 s, and goes on. It says: Readiness probe failed.'
    pods: [crane-d48785b85-9trlg, crane-d48785b85-lmzpz]
    start: '2026-12-25T16:11:48Z'
    end: '2026-12-25T16:20:07Z'
    figures:
      affected: 2
      lasted_s: 497.7
  crash-loop:mill/Deployment/grinder:
    severity: info
    cause: unknown
    how: inferred
    summary: 'Container app of grinder-6b5f8c98c8-gvlt6 has restarted 5 times in 5 min 43 s. This does not count yet: it was failing when it ended, and nothing shows
      a working successor. The data does not show why.'
    pods: [grinder-6b5f8c98c8-gvlt6]
    start: '2026-12-25T16:11:57Z'
    end: '2026-12-25T16:17:31Z'
    figures:
      restarts: 5
      restarts_per_hour: 52.5
      affected_pods: 1
found: [churn, crash-loop, probe-kill, image-pull, slow-shutdown, unexplained]
clear: []
unknown:
  stuck-terminating: 'Cannot tell for baler-697dcc9ddf-ff6vn and 11 more: events do not say whether a deleted pod is still there.'
  quota-stall: 'Cannot tell for Deployment/baler and 7 more: refusals show in events, and no list of events was read.'
  rollout-availability: 'Cannot tell for Deployment/baler and 7 more: the data does not show its pods'' readiness.'
  stale-status: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show its phase.'
  node-lost: 'Cannot tell: the data shows no node to judge.'
  unschedulable: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show its state.'
  start-blocked: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show its state.'
  eviction: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show its state.'
  not-ready: 'Cannot tell for baler-dbf59bf4d-42rw9 and 9 more: the data does not show its state.'
  init-stuck: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show its state.'
  rollout-stalled: 'Cannot tell for Deployment/baler and 7 more: only its own object''s status would show that.'
  create-denied: 'Cannot tell for Deployment/baler and 7 more: refusals show in events, and no list of events was read.'
  job-failed: 'Cannot tell for Deployment/baler and 7 more: a Job that failed may leave no pod, and no list of Jobs or of events was read.'
  drain-blocked: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: the data does not show whether its node is being drained.'
  no-endpoints: 'Cannot tell: the data shows no Service to judge.'
  invariant: 'Cannot tell for baler-dbf59bf4d-42rw9 and 11 more: only a watch, a recording or an audit log with bodies shows each status that it had.'
