# data/README.md says which values are the report's and which are filled in.
podlifeRecording: 1
seen: '2023-01-10T03:53:25Z'
origin:
  rebuilt: from the facts of a public bug report (catalog pods started and killed, OpenShift 4.13), with invented names;
    not a real capture
---
apiVersion: v1
kind: List
items:
- apiVersion: operators.coreos.com/v1alpha1
  kind: CatalogSource
  metadata: {name: community-index, namespace: marketplace, uid: 00000000-0000-4000-8000-000000000001, creationTimestamp: '2023-01-10T01:20:00Z'}
  spec:
    updateStrategy:
      registryPoll: {interval: 10m}
- apiVersion: v1
  kind: Pod
  metadata:
    name: community-index-r7tkq
    namespace: marketplace
    uid: 00000000-0000-4000-8000-000000000002
    creationTimestamp: '2023-01-10T02:57:50Z'
    generateName: community-index-
    ownerReferences:
    - {kind: CatalogSource, name: community-index, controller: true}
  spec:
    nodeName: worker-a
    containers:
    - name: registry-server
      image: registry.example.com/registry-server:1
      startupProbe: {failureThreshold: 15, periodSeconds: 10}
  status:
    phase: Running
    startTime: '2023-01-10T02:57:50Z'
    conditions:
    - {type: PodScheduled, status: 'True', lastTransitionTime: '2023-01-10T02:57:50Z'}
    - {type: Ready, status: 'True', lastTransitionTime: '2023-01-10T02:58:20Z'}
    containerStatuses:
    - name: registry-server
      ready: true
      restartCount: 0
      state:
        running: {startedAt: '2023-01-10T02:57:53Z'}
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-b4wzn.4, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-b4wzn, uid: 00000000-0000-4000-8000-000000000003}
  type: Normal
  reason: Scheduled
  message: Successfully assigned marketplace/community-index-b4wzn to worker-a
  count: 1
  firstTimestamp: '2023-01-10T03:07:22Z'
  lastTimestamp: '2023-01-10T03:07:22Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-b4wzn.5, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-b4wzn, uid: 00000000-0000-4000-8000-000000000003, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Started
  message: Started container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:07:25Z'
  lastTimestamp: '2023-01-10T03:07:25Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-b4wzn.6, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-b4wzn, uid: 00000000-0000-4000-8000-000000000003, fieldPath: 'spec.containers{registry-server}'}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: timeout'
  count: 2
  firstTimestamp: '2023-01-10T03:07:33Z'
  lastTimestamp: '2023-01-10T03:07:43Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-b4wzn.7, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-b4wzn, uid: 00000000-0000-4000-8000-000000000003, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Killing
  message: Stopping container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:07:55Z'
  lastTimestamp: '2023-01-10T03:07:55Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-h9cxl.9, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-h9cxl, uid: 00000000-0000-4000-8000-000000000008}
  type: Normal
  reason: Scheduled
  message: Successfully assigned marketplace/community-index-h9cxl to worker-a
  count: 1
  firstTimestamp: '2023-01-10T03:17:40Z'
  lastTimestamp: '2023-01-10T03:17:40Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-h9cxl.10, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-h9cxl, uid: 00000000-0000-4000-8000-000000000008, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Started
  message: Started container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:17:43Z'
  lastTimestamp: '2023-01-10T03:17:43Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-h9cxl.11, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-h9cxl, uid: 00000000-0000-4000-8000-000000000008, fieldPath: 'spec.containers{registry-server}'}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: timeout'
  count: 2
  firstTimestamp: '2023-01-10T03:17:51Z'
  lastTimestamp: '2023-01-10T03:18:01Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-h9cxl.12, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-h9cxl, uid: 00000000-0000-4000-8000-000000000008, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Killing
  message: Stopping container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:18:12Z'
  lastTimestamp: '2023-01-10T03:18:12Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-m2vds.14, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-m2vds, uid: 00000000-0000-4000-8000-000000000013}
  type: Normal
  reason: Scheduled
  message: Successfully assigned marketplace/community-index-m2vds to worker-a
  count: 1
  firstTimestamp: '2023-01-10T03:28:31Z'
  lastTimestamp: '2023-01-10T03:28:31Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-m2vds.15, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-m2vds, uid: 00000000-0000-4000-8000-000000000013, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Started
  message: Started container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:28:34Z'
  lastTimestamp: '2023-01-10T03:28:34Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-m2vds.16, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-m2vds, uid: 00000000-0000-4000-8000-000000000013, fieldPath: 'spec.containers{registry-server}'}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: timeout'
  count: 1
  firstTimestamp: '2023-01-10T03:28:42Z'
  lastTimestamp: '2023-01-10T03:28:42Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-m2vds.17, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-m2vds, uid: 00000000-0000-4000-8000-000000000013, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Killing
  message: Stopping container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:28:53Z'
  lastTimestamp: '2023-01-10T03:28:53Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-q8jfp.19, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-q8jfp, uid: 00000000-0000-4000-8000-000000000018}
  type: Normal
  reason: Scheduled
  message: Successfully assigned marketplace/community-index-q8jfp to worker-a
  count: 1
  firstTimestamp: '2023-01-10T03:41:42Z'
  lastTimestamp: '2023-01-10T03:41:42Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-q8jfp.20, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-q8jfp, uid: 00000000-0000-4000-8000-000000000018, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Started
  message: Started container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:41:45Z'
  lastTimestamp: '2023-01-10T03:41:45Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-q8jfp.21, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-q8jfp, uid: 00000000-0000-4000-8000-000000000018, fieldPath: 'spec.containers{registry-server}'}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: timeout'
  count: 1
  firstTimestamp: '2023-01-10T03:41:53Z'
  lastTimestamp: '2023-01-10T03:41:53Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-q8jfp.22, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-q8jfp, uid: 00000000-0000-4000-8000-000000000018, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Killing
  message: Stopping container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:42:04Z'
  lastTimestamp: '2023-01-10T03:42:04Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-z5ngt.24, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-z5ngt, uid: 00000000-0000-4000-8000-000000000023}
  type: Normal
  reason: Scheduled
  message: Successfully assigned marketplace/community-index-z5ngt to worker-a
  count: 1
  firstTimestamp: '2023-01-10T03:52:06Z'
  lastTimestamp: '2023-01-10T03:52:06Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-z5ngt.25, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-z5ngt, uid: 00000000-0000-4000-8000-000000000023, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Started
  message: Started container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:52:09Z'
  lastTimestamp: '2023-01-10T03:52:09Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-z5ngt.26, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-z5ngt, uid: 00000000-0000-4000-8000-000000000023, fieldPath: 'spec.containers{registry-server}'}
  type: Warning
  reason: Unhealthy
  message: 'Startup probe failed: timeout'
  count: 2
  firstTimestamp: '2023-01-10T03:52:17Z'
  lastTimestamp: '2023-01-10T03:52:27Z'
- apiVersion: v1
  kind: Event
  metadata: {name: community-index-z5ngt.27, namespace: marketplace}
  involvedObject: {kind: Pod, name: community-index-z5ngt, uid: 00000000-0000-4000-8000-000000000023, fieldPath: 'spec.containers{registry-server}'}
  type: Normal
  reason: Killing
  message: Stopping container registry-server
  count: 1
  firstTimestamp: '2023-01-10T03:52:38Z'
  lastTimestamp: '2023-01-10T03:52:38Z'
