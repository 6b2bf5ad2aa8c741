# data/README.md says which values are the report's and which are filled in.
podlifeRecording: 1
seen: '2015-11-05T02:05:55Z'
origin:
  rebuilt: from the facts of a public bug report (a build never retried after quota freed, OpenShift 3.1), with invented
    names; not a real capture
---
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: ResourceQuota
  metadata: {name: team-quota, namespace: recipes, uid: 00000000-0000-4000-8000-000000000036, creationTimestamp: '2015-11-05T01:55:00Z'}
  spec:
    hard: {pods: '3', cpu: 500m, memory: 512Mi}
  status:
    hard: {pods: '3', cpu: 500m, memory: 512Mi}
    used: {pods: '1', cpu: 10m, memory: 100Mi}
- apiVersion: build.openshift.io/v1
  kind: Build
  metadata: {name: menu-2, namespace: recipes, uid: 00000000-0000-4000-8000-000000000035, creationTimestamp: '2015-11-05T02:02:50Z'}
  status: {phase: Pending}
- apiVersion: v1
  kind: Pod
  metadata:
    name: menu-1-build
    namespace: recipes
    uid: 00000000-0000-4000-8000-000000000037
    creationTimestamp: '2015-11-05T02:01:00Z'
    ownerReferences:
    - {kind: Build, name: menu-1, controller: true}
  spec:
    nodeName: node-a
    restartPolicy: Never
    containers:
    - {name: builder, image: 'registry.example.com/builder:1'}
  status:
    phase: Succeeded
    startTime: '2015-11-05T02:01:00Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2015-11-05T02:01:00Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2015-11-05T02:02:55Z'}
    containerStatuses:
    - name: builder
      ready: false
      restartCount: 0
      state:
        terminated: {reason: Completed, exitCode: 0, startedAt: '2015-11-05T02:01:04Z', finishedAt: '2015-11-05T02:02:55Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: menu-1-deploy
    namespace: recipes
    uid: 00000000-0000-4000-8000-000000000038
    creationTimestamp: '2015-11-05T02:02:40Z'
    labels: {openshift.io/deployer-pod-for.name: menu-1}
    ownerReferences:
    - {kind: ReplicationController, name: menu-1, controller: true}
  spec:
    nodeName: node-a
    restartPolicy: Never
    containers:
    - {name: deployer, image: 'registry.example.com/deployer:1'}
  status:
    phase: Succeeded
    startTime: '2015-11-05T02:02:40Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2015-11-05T02:02:40Z'}
    - {type: Ready, status: 'False', lastTransitionTime: '2015-11-05T02:03:00Z'}
    containerStatuses:
    - name: deployer
      ready: false
      restartCount: 0
      state:
        terminated: {reason: Completed, exitCode: 0, startedAt: '2015-11-05T02:02:42Z', finishedAt: '2015-11-05T02:03:00Z'}
- apiVersion: v1
  kind: Pod
  metadata:
    name: menu-1-k8w2d
    namespace: recipes
    uid: 00000000-0000-4000-8000-000000000039
    creationTimestamp: '2015-11-05T02:02:45Z'
    labels: {deploymentconfig: menu}
    ownerReferences:
    - {kind: ReplicationController, name: menu-1, controller: true}
  spec:
    nodeName: node-a
    restartPolicy: Always
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Running
    startTime: '2015-11-05T02:02:45Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2015-11-05T02:02:45Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2015-11-05T02:02:56Z'}
    containerStatuses:
    - name: web
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2015-11-05T02:02:52Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: menu-2.40, namespace: recipes}
  involvedObject: {kind: Build, name: menu-2, uid: 00000000-0000-4000-8000-000000000035}
  type: Warning
  reason: FailedCreate
  message: 'Error creating: Pod "menu-2-build" is forbidden: limited to 3 pods'
  count: 1
  firstTimestamp: '2015-11-05T02:02:50Z'
  lastTimestamp: '2015-11-05T02:02:50Z'
