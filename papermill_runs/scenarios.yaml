# Both arms of each scenario, labelled so that the fleet page sets them against each other.
#   podlife batch papermill_runs/scenarios.yaml --out papermill_runs/scenarios
runs:
  - {name: churn-bug, source: "example:churn-bug", labels: {arm: bug}}
  - {name: churn-control, source: "example:churn-control", labels: {arm: control}}
  - {name: stuck-terminating-bug, source: "example:stuck-terminating-bug", labels: {arm: bug}}
  - {name: stuck-terminating-control, source: "example:stuck-terminating-control", labels: {arm: control}}
  - {name: quota-stall-bug, source: "example:quota-stall-bug", labels: {arm: bug}}
  - {name: quota-stall-control, source: "example:quota-stall-control", labels: {arm: control}}
  - {name: rollout-availability-bug, source: "example:rollout-availability-bug", labels: {arm: bug}}
  - {name: rollout-availability-control, source: "example:rollout-availability-control", labels: {arm: control}}
  - {name: stale-status-bug, source: "example:stale-status-bug", labels: {arm: bug}}
  - {name: stale-status-control, source: "example:stale-status-control", labels: {arm: control}}
