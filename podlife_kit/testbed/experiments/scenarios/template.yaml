# A scenario: the steps that make a bug happen, and the question that tells whether it did.
# As it stands it runs, in under a minute:  podlife reproduce FILE --out DIR
about: A pod that ignores SIGTERM stays until its grace period is over.

# ${name} stands for one of these in the steps and queries. Change one with `-p NAME VALUE`, or sweep it with
# `podlife sweep FILE --vary NAME=A,B,C`. Between brackets or braces, YAML needs it in quotes: "${name}".
parameters:
  grace_s: 60
  on_term: "true"

# They are named node-1, node-2 and so on.
nodes: 1

# Settings of the cluster. These too may hold ${name}.
# feature_gates: {ContainerStopSignals: true}
# kubelet_config: {syncFrequency: 10s}

# They run in order, in a namespace of their own. One that fails makes the run an error.
steps:
  # An object, a list of them, or the name of a manifest file beside this one.
  - apply:
      apiVersion: v1
      kind: Pod
      metadata: {name: app}
      spec:
        terminationGracePeriodSeconds: ${grace_s}
        containers:
          - name: app
            image: ${image}  # busybox, which is the testbed's only image
            command: [sh, -c, "trap '${on_term}' TERM; touch /up; while true; do sleep 1; done"]
            readinessProbe: {exec: {command: [cat, /up]}, periodSeconds: 2, timeoutSeconds: 10}
  # kubectl's words, with no shell. What it prints goes into steps.log.
  - kubectl: wait pod/app --for=condition=Ready --timeout=180s
  - kubectl: delete pod app --wait=false
  - sleep: 15
  # The other steps:
  # - until: SELECT name FROM pods WHERE phase = 'Failed'  # waits for a row
  # - kubelet: restart node-1                              # or kill, pause, resume
  # - runtime: restart node-1                              # containerd alone; the containers run on
  # - node: reboot node-1                                  # or partition (from the API server), heal
  # - traffic: {service: web, per_s: 10}                   # counts failed requests from here on

# The bug appeared if this query over the recording gives a row. A check's name, such as crash-loop, will also do.
bug: SELECT name FROM pods WHERE deleting AND change != 'DELETED'

# What differs in the arm in which it should not appear.
control:
  on_term: exit 0

# Each query gives one number, or one length of time.
figures:
  terminating_s: SELECT MAX(last_seen - deletion_requested) FROM lives
