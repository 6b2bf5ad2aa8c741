# One recording under three thresholds: how short must a pod's life be to count as churn? Its pods live about 20 s.
#   podlife batch papermill_runs/thresholds.yaml --out papermill_runs/thresholds
defaults:
  checks: [churn]
  notebooks: [churn] # also where nothing is found
  parameters:
    workload: community-operators
    control: example:churn-control
runs:
  - name: strict
    source: example:churn-bug
    labels: {max_lifetime_s: 10}
    settings: {churn.max_lifetime_s: 10}
  - name: moderate
    source: example:churn-bug
    labels: {max_lifetime_s: 30}
    settings: {churn.max_lifetime_s: 30}
  - name: default
    source: example:churn-bug
    labels: {max_lifetime_s: 120}
