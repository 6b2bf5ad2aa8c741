"""Whole tickets, each with the findings that it holds."""

from textwrap import dedent

CHURN = dedent("""
    The catalog pods keep coming back:
    ```
    $ oc get events -n olm | grep index
    31m     Normal   Scheduled   pod/team-index-4xk2p   Successfully assigned olm/team-index-4xk2p to n1
    30m     Normal   Killing     pod/team-index-4xk2p   Stopping container registry
    20m     Normal   Scheduled   pod/team-index-9qwzt   Successfully assigned olm/team-index-9qwzt to n1
    20m     Normal   Killing     pod/team-index-9qwzt   Stopping container registry
    9m40s   Normal   Scheduled   pod/team-index-b8hnk   Successfully assigned olm/team-index-b8hnk to n1
    9m21s   Normal   Killing     pod/team-index-b8hnk   Stopping container registry
    ```
""")
NODES = dedent("""
    $ kubectl get nodes
    NAME   STATUS     ROLES    AGE   VERSION
    n1     Ready      worker   90d   v1.30.1
    n2     NotReady   worker   90d   v1.30.1
""")
PODS = dedent("""
    $ kubectl get pods -A -o wide
    NAMESPACE   NAME                   READY   STATUS             RESTARTS      AGE   IP          NODE
    ledger      db-0                   1/1     Terminating        0             30m   10.0.2.4    n2
    shop        web-7c9d6f58b4-x2rkm   0/1     CrashLoopBackOff   9 (40s ago)   25m   10.0.1.7    n1
    shop        api-5d9b7c4f66-c9gts   0/1     ImagePullBackOff   0             25m   10.0.1.8    n1
""")
DESCRIBE = dedent("""
    $ kubectl describe pod db-0 -n ledger
    Name:                      db-0
    Namespace:                 ledger
    Node:                      n2/192.0.2.2
    Start Time:                Mon, 06 May 2024 10:00:00 +0000
    Status:                    Terminating (lasts 9m30s)
    Termination Grace Period:  30s
    Controlled By:             StatefulSet/db
    Containers:
      app:
        Image:          example.com/db:1
        State:          Running
          Started:      Mon, 06 May 2024 10:00:05 +0000
        Ready:          True
        Restart Count:  0
    Events:
      Type     Reason        Age   From               Message
      ----     ------        ----  ----               -------
      Normal   Scheduled     30m   default-scheduler  Successfully assigned ledger/db-0 to n2
      Warning  NodeNotReady  15m   node-controller    Node is not ready
""")
STALE = dedent("""
    And this one is Failed but running:
    ```yaml
    apiVersion: v1
    kind: Pod
    metadata:
      name: nap
      namespace: batch
    status:
      containerStatuses:
      - name: app
        state:
          running:
            startedAt: "2024-05-06T10:01:00Z"
      phase: Failed
      reason: DeadlineExceeded
    ```
""")
WATCH = dedent("""
    $ kubectl get pods -n edge -w
    NAME                     READY   STATUS              RESTARTS   AGE
    proxy-6dcf7b88c7-4kpgc   1/1     Running             0          3d
    proxy-8b4f67c9d-hm5vd    0/1     Pending             0          0s
    proxy-6dcf7b88c7-4kpgc   1/1     Terminating         0          3d
    proxy-8b4f67c9d-hm5vd    0/1     ContainerCreating   0          1s
    proxy-8b4f67c9d-hm5vd    1/1     Running             0          12s
""")
PARTS = (CHURN, NODES, PODS, DESCRIBE, STALE, WATCH)
TICKET = "".join(PARTS)
CHECKS_THAT_FIRE = {"churn", "stuck-terminating", "crash-loop", "image-pull", "stale-status", "rollout-availability"}
