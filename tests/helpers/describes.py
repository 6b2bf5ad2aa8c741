"""The describe of one pod."""

from textwrap import dedent

POD = dedent("""
    Name:                      db-0
    Namespace:                 ledger
    Node:                      n2/192.0.2.2
    Start Time:                Mon, 06 May 2024 12:00:00 +0200
    Labels:                    app=db
                               controller-revision-hash=db-59bfdcdd6f
    Annotations:               note: hunter2
    Status:                    Terminating (lasts 5m59s)
    Termination Grace Period:  10s
    Controlled By:             StatefulSet/db
    Init Containers:
      prepare:
        Container ID:  containerd://1
        Image:         example.com/prepare:1
        Command:
          sh
          kubectl get pods --token hunter2
        State:          Terminated
          Reason:       Completed
          Message:      hunter2
          Exit Code:    0
        Ready:          True
        Restart Count:  0
    Containers:
      app:
        Container ID:  containerd://2
        Image:         example.com/db:1
        Args:
          --password=hunter2
        State:          Running
          Started:      Mon, 06 May 2024 12:01:00 +0200
        Last State:     Terminated
          Reason:       OOMKilled
          Exit Code:    137
          Started:      Thu, 01 Jan 1970 00:00:00 +0000
          Finished:     Mon, 06 May 2024 12:00:50 +0200
        Ready:          True
        Restart Count:  2
        Limits:
          memory:  64Mi
        Liveness:  exec [check hunter2] delay=5s timeout=1s period=10s #success=1 #failure=3
        Environment:
          Message:  hunter2
          Image:    hunter2
        Mounts:     <none>
    Conditions:
      Type              Status
      Ready             False
      ContainersReady   True
    Volumes:
      settings:
        Type:      ConfigMap (a volume populated by a ConfigMap)
        Name:      settings
        Optional:  false
    QoS Class:    Burstable
    Tolerations:  node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
                  node.kubernetes.io/unreachable:NoExecute op=Exists for 20s
    Events:
      Type     Reason        Age    From               Message
      ----     ------        ----   ----               -------
      Normal   Scheduled     8m30s  default-scheduler  Successfully assigned ledger/db-0 to n2
      Warning  NodeNotReady  6m19s  node-controller    Node is not ready
""")
