# data/README.md says which values are the report's and which are filled in.
podlifeRecording: 1
seen: '2016-02-12T12:00:00Z'
origin:
  rebuilt: from the facts of a public bug report (a rolling update that counted Terminating pods, OpenShift 3), with invented
    names; not a real capture
---
apiVersion: v1
kind: List
items:
- apiVersion: apps.openshift.io/v1
  kind: DeploymentConfig
  metadata: {name: tickets, namespace: booking, uid: 00000000-0000-4000-8000-000000000041, creationTimestamp: '2016-02-12T11:40:00Z'}
  spec:
    replicas: 4
    strategy:
      type: Rolling
      rollingParams: {maxUnavailable: 25%, maxSurge: 25%}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-1-c7pzd
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000042
    creationTimestamp: '2016-02-12T11:42:00Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-1, controller: true}
    deletionTimestamp: '2016-02-12T12:01:16Z'
    deletionGracePeriodSeconds: 120
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:42:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:42:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:42:12Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:42:03Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-1-f2lxq
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000043
    creationTimestamp: '2016-02-12T11:43:00Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-1, controller: true}
    deletionTimestamp: '2016-02-12T12:01:27Z'
    deletionGracePeriodSeconds: 120
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:43:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:43:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:43:12Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:43:03Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-1-j9bmw
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000044
    creationTimestamp: '2016-02-12T11:41:00Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-1, controller: true}
    deletionTimestamp: '2016-02-12T12:01:32Z'
    deletionGracePeriodSeconds: 120
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:41:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:41:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:41:12Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:41:03Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-1-t4hrv
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000045
    creationTimestamp: '2016-02-12T11:42:00Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-1, controller: true}
    deletionTimestamp: '2016-02-12T12:01:52Z'
    deletionGracePeriodSeconds: 120
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:42:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:42:00Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:42:12Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:42:03Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-2-d6kns
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000046
    creationTimestamp: '2016-02-12T11:59:14Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-2, controller: true}
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:59:14Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:59:14Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:59:26Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:59:17Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-2-g8vqc
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000047
    creationTimestamp: '2016-02-12T11:59:29Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-2, controller: true}
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:59:29Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:59:29Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2016-02-12T11:59:29Z'}
    containerStatuses:
    - name: web
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:59:32Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-2-n5wjt
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000048
    creationTimestamp: '2016-02-12T11:59:33Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-2, controller: true}
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:59:33Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:59:33Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2016-02-12T11:59:33Z'}
    containerStatuses:
    - name: web
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:59:36Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: tickets-2-x3fbl
    namespace: booking
    uid: 00000000-0000-4000-8000-000000000049
    creationTimestamp: '2016-02-12T11:59:39Z'
    labels: {deploymentconfig: tickets}
    ownerReferences:
    - {kind: ReplicationController, name: tickets-2, controller: true}
  spec:
    nodeName: node-a
    terminationGracePeriodSeconds: 120
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2016-02-12T11:59:39Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2016-02-12T11:59:39Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2016-02-12T11:59:51Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2016-02-12T11:59:42Z'}
