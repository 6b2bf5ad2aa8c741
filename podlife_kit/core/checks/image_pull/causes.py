"""Why a pull fails, by the words of the runtime's error."""

from podlife_kit.core.judge.declaration import Cause

_INVALID = r"invalid reference format|InvalidImageName|couldn't parse image"
_PLAIN_HTTP = r"HTTP response to HTTPS client"
_MISSING = r"not ?found|manifest unknown|name unknown|does not exist"
_NEVER_PULL = r"not present with pull policy|ErrImageNeverPull"
_PLATFORM = r"no match for platform|no matching manifest"
_DENIED = r"unauthorized|unauthorised|denied|forbidden|authentication required|authorization failed|no basic auth"
# Another try cannot cure these.
HOPELESS = "(?i)" + "|".join([_INVALID, _PLAIN_HTTP, _MISSING, _NEVER_PULL, _PLATFORM, _DENIED, "x509", "no such host"])

# Registries wrap one error in another, so the more telling come first.
CAUSES = [
    Cause(
        "throttled",
        "the kubelet's own limit on pulls was hit",
        [
            "It passes as the other pulls end. If not, raise the kubelet's registryPullQPS. Risk: more load on "
            "the registry."
        ],
        said="QPS exceeded",
    ),
    Cause(
        "rate-limit",
        "the registry's rate limit was hit",
        ["Pull with credentials or through a mirror."],
        said="toomanyrequests|too many requests|rate limit",
    ),
    Cause("invalid-name", "the name is not valid", ["Correct the image's name."], said=_INVALID, about="[{image}]"),
    Cause(
        "disk",
        "the node's disk is full",
        ["Free space on the node, or give it a larger disk."],
        said="no space left on device",
    ),
    Cause(
        "denied",
        "access was denied, which some registries also say of a missing image",
        ["Check the image's name and the pod's imagePullSecrets."],
        said=_DENIED,
    ),
    Cause(
        "not-found",
        "it was not built for this node's platform",
        ["Push an image for the node's architecture, or select nodes that fit."],
        said=_PLATFORM,
        about="[{image}]",
    ),
    Cause(
        "not-found",
        "it is not on the node, and its pull policy is Never",
        ["Load the image onto the node, or change imagePullPolicy."],
        said=_NEVER_PULL,
        about="[{image}]",
    ),
    Cause(
        "not-found",
        "the image was not found",
        ["Check the name and the tag, and that it was pushed."],
        said=_MISSING,
        about="[{image}]",
    ),
    Cause(
        "network",
        "the registry speaks plain HTTP, and the runtime wants HTTPS",
        [
            "Serve the registry over TLS, or list it as insecure in each node's container runtime. Risk: pulls "
            "from it can then be read and altered on the way."
        ],
        said=_PLAIN_HTTP,
    ),
    Cause(
        "network",
        "the node does not accept the registry's certificate",
        ["Renew the certificate, or add its CA to each node's container runtime."],
        said="x509|certificate",
    ),
    Cause(
        "network",
        "the registry's name does not resolve",
        ["Check the registry's name, and DNS on the node."],
        said="no such host|server misbehaving|name resolution",
    ),
    Cause(
        "network",
        "the registry could not be reached",
        ["Check DNS, proxy and firewall from the node."],
        said="timeout|timed out|deadline exceeded|connection refused|connection reset|unreachable|no route|dial "
        "tcp|tls|EOF|unavailable|bad gateway",
    ),
    Cause(
        "unknown",
        "its error names no usual cause",
        ["Try `crictl pull {image}` on the node.", "Read the runtime's log on its node."],
        said=r"failed to pull|\(ErrImagePull\)",
    ),
    Cause("unknown", "the data does not show why", ["Read the registry's answer: `{kubectl} describe pod {name}`."]),
    Cause(
        "hung",
        "the pull has neither ended nor failed",
        ["Try `crictl pull {image}` on the node, and read the runtime's log."],
        explanation="By default the kubelet pulls one image at a time, so a pull that hangs holds up the node's "
        "others.",
    ),
]
