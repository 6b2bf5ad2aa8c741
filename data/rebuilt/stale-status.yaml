# data/README.md says which values are the report's and which are filled in.
podlifeRecording: 1
seen: '2017-05-22T10:08:35Z'
origin:
  rebuilt: from the facts of a public bug report (an init container Running in a Failed pod, OpenShift 3.6), with invented
    names; not a real capture
---
apiVersion: v1
kind: List
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: slow-init, namespace: checkout, uid: 00000000-0000-4000-8000-000000000050, creationTimestamp: '2017-05-22T10:07:35Z'}
  spec:
    nodeName: node-a
    activeDeadlineSeconds: 15
    initContainers:
    - {name: fetch, image: 'registry.example.com/fetch:1'}
    containers:
    - {name: web, image: 'registry.example.com/web:1'}
  status:
    phase: Failed
    reason: DeadlineExceeded
    message: Pod was active on the node longer than the specified deadline
    startTime: '2017-05-22T10:07:35Z'
    initContainerStatuses:
    - name: fetch
      ready: false
      restartCount: 0
      state:
        running: {startedAt: '2017-05-22T10:07:39Z'}
