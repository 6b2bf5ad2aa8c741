# data/README.md says which values are the report's and which are filled in.
podlifeRecording: 1
seen: '2020-10-26T14:31:45Z'
origin:
  rebuilt: from the facts of a public bug report (a StatefulSet pod on a powered-down node, OpenShift 4.5), with invented
    names; not a real capture
---
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Node
  metadata: {name: master-a, uid: 00000000-0000-4000-8000-000000000028, creationTimestamp: '2020-10-10T09:00:00Z'}
  spec:
    taints:
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, timeAdded: '2020-10-26T14:16:15Z'}
  status:
    conditions:
    - {type: Ready, status: Unknown, lastTransitionTime: '2020-10-26T14:16:10Z', lastHeartbeatTime: '2020-10-26T14:13:08Z',
      reason: NodeStatusUnknown}
    nodeInfo: {kubeletVersion: v1.18.3}
- apiVersion: v1
  kind: Node
  metadata: {name: master-b, uid: 00000000-0000-4000-8000-000000000029, creationTimestamp: '2020-10-10T09:00:00Z'}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2020-10-10T09:01:00Z', lastHeartbeatTime: '2020-10-26T14:30:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3}
- apiVersion: v1
  kind: Node
  metadata: {name: master-c, uid: 00000000-0000-4000-8000-000000000030, creationTimestamp: '2020-10-10T09:00:00Z'}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2020-10-10T09:01:00Z', lastHeartbeatTime: '2020-10-26T14:30:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3}
- apiVersion: v1
  kind: Node
  metadata: {name: worker-a, uid: 00000000-0000-4000-8000-000000000031, creationTimestamp: '2020-10-10T09:00:00Z'}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2020-10-10T09:01:00Z', lastHeartbeatTime: '2020-10-26T14:30:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3}
- apiVersion: v1
  kind: Node
  metadata: {name: worker-b, uid: 00000000-0000-4000-8000-000000000032, creationTimestamp: '2020-10-10T09:00:00Z'}
  status:
    conditions:
    - {type: Ready, status: 'True', lastTransitionTime: '2020-10-10T09:01:00Z', lastHeartbeatTime: '2020-10-26T14:30:00Z'}
    nodeInfo: {kubeletVersion: v1.18.3}
- apiVersion: apps/v1
  kind: StatefulSet
  metadata: {name: accounts-db, namespace: identity, uid: 00000000-0000-4000-8000-000000000033, creationTimestamp: '2020-10-21T03:45:38Z'}
  spec:
    replicas: 1
    updateStrategy: {type: RollingUpdate}
  status: {replicas: 1}
- apiVersion: v1
  kind: Pod
  metadata:
    name: accounts-db-0
    namespace: identity
    uid: 00000000-0000-4000-8000-000000000034
    creationTimestamp: '2020-10-21T03:45:38Z'
    deletionTimestamp: '2020-10-26T14:21:45Z'
    deletionGracePeriodSeconds: 30
    ownerReferences:
    - {kind: StatefulSet, name: accounts-db, controller: true}
  spec:
    nodeName: master-a
    terminationGracePeriodSeconds: 30
    containers:
    - {name: postgres, image: 'registry.example.com/postgres:1'}
    tolerations:
    - {key: node.kubernetes.io/not-ready, effect: NoExecute, tolerationSeconds: 300}
    - {key: node.kubernetes.io/unreachable, effect: NoExecute, tolerationSeconds: 300}
  status:
    phase: Running
    startTime: '2020-10-21T03:45:40Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2020-10-21T03:45:40Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2020-10-26T14:16:10Z'}
    - {type: Initialized, status: 'True', lastTransitionTime: '2020-10-21T03:45:48Z'}
    - {type: ContainersReady, status: 'True', lastTransitionTime: '2020-10-21T03:45:57Z'}
    containerStatuses:
    - name: postgres
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2020-10-21T03:45:48Z'}
