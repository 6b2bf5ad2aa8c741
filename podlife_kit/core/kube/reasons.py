"""Kubernetes' reasons and STATUS words, by what they mean. A word that is not here is itself a sign of trouble."""

PHASES = ("Pending", "Running", "Succeeded", "Failed", "Unknown")
FINISHED_PHASES = ("Succeeded", "Failed")

# Why a container waits.
STARTING = ("ContainerCreating", "PodInitializing")
NO_IMAGE = (
    *("ErrImagePull", "ImagePullBackOff", "InvalidImageName", "ErrImageNeverPull"),
    *("ImageInspectError", "RegistryUnavailable", "SignatureValidationFailed"),
)
MISCONFIGURED = ("CreateContainerConfigError", "CreateContainerError", "PreCreateHookError", "PreStartHookError")
CRASHING = ("CrashLoopBackOff", "RunContainerError", "PostStartHookError")
WAITING = (*STARTING, *NO_IMAGE, *MISCONFIGURED, *CRASHING)

# Why a container ended.
NEVER_RAN = ("StartError", "ContainerCannotRun")
EXITED = ("Completed", "Error", "OOMKilled", "ContainerStatusUnknown", *NEVER_RAN)

# Why a pod failed. The kubelet refuses a pod that is bound to it, also with OutOf and a resource's name.
REJECTED = (
    *("UnexpectedAdmissionError", "NodeAffinity", "MatchNodeSelector", "NodePorts", "PodFitsHostPorts", "AppArmor"),
    *("TaintToleration", "TopologyAffinityError", "SMTAlignmentError", "SysctlForbidden", "PodOSNotSupported"),
    *("PodOSSelectorNodeLabelDoesNotMatch", "InvalidNodeInfo", "InitContainerRestartPolicyForbidden"),
    *("SupplementalGroupsPolicyNotSupported", "VolumeAttachmentLimitExceeded", "PodLevelResourcesNotSupported"),
    *("PodFeatureUnsupported", "UnexpectedPredicateFailureType"),
)
SHUT_DOWN = ("Shutdown", "NodeShutdown", "Terminated")
FAILED = (*REJECTED, *SHUT_DOWN, "Evicted", "Preempting", "DeadlineExceeded")

IS_REJECTION = rf"^(?:OutOf\w.*|{'|'.join(REJECTED)})$"
STATUS_WORDS = (*PHASES, *WAITING, *EXITED, *FAILED, "Terminating", "NotReady", "NodeLost", "SchedulingGated")
IS_STATUS = rf"^(?:Init:)?(?:{'|'.join(STATUS_WORDS)}|OutOf\S+|(?:ExitCode|Signal):\d+)$|^Init:\d+/\d+$"

# Events, by whom they are about.
POD_EVENTS = (
    *("Scheduled", "FailedScheduling", "Pulling", "Pulled", "Created", "Started", "Killing", "Failed", "BackOff"),
    *("Unhealthy", "ProbeWarning", "ProbeError", "Evicted", "Preempted", "Preempting", "FailedMount", "FailedSync"),
    *("FailedAttachVolume", "SuccessfulAttachVolume", "SuccessfulMountVolume", "FailedCreatePodSandBox"),
    *("SandboxChanged", "FailedKillPod", "FailedPreStopHook", "FailedPostStartHook", "TaintManagerEviction"),
    *("AddedInterface", "NetworkNotReady", "InspectFailed", "ErrImageNeverPull", "ExceededGracePeriod"),
    *("NotTriggerScaleUp", "TriggeredScaleUp", "UnexpectedAdmissionError", "NodeAffinity", "OutOfcpu", "OutOfmemory"),
)
JOB_FAILURES = (
    "BackoffLimitExceeded",
    "DeadlineExceeded",
    "PodFailurePolicy",
    "MaxFailedIndexesExceeded",
    "FailedIndexes",
)
OWNER_EVENTS = ("SuccessfulCreate", "SuccessfulDelete", "FailedCreate", "ScalingReplicaSet", "FailedRetry")
# Warnings that go on for as long as a healthy pod lives.
HARMLESS_WARNINGS = (
    *("DNSConfigForming", "MissingClusterDNS", "FailedToRetrieveImagePullSecret", "ProbeWarning", "PolicyViolation"),
    "ProbeError",  # OpenShift's copy of Unhealthy
)

# What messages say.
PROBE_KILL = r"(?i)failed (liveness|startup) probe|is unhealthy, it will be killed"
REJECTED_UNDER_PRESSURE = r"(?i)node had condition|Pod was rejected"
DELETED_WHILE_QUEUED = "skip schedule deleting pod"
COMBINED = "(combined from similar events): "
