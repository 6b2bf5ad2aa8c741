"""What is taken out of a message as it is read: credentials, and termination messages that an operator has quoted.

The patterns are too slow for a million events, so `CLUES` lets polars pick out the few messages that need them.
"""

import re

MASK = "[masked]"
LEFT_OUT = "[termination message left out]"

_PASSWORD = r"(?:passw(?:or)?d|passphrase|[_-]pass)"
_TOKEN = r"(?:token|[a-z]_secret|client-?secret|(?:api|access|account|private|secret)[_-]?key|key-data)"
_SECRET = r"(?:secret|credentials?)"
_ANY_KEY = rf"(?:{_PASSWORD}|{_TOKEN}|{_SECRET}|signature|pwd)"
_IS = r"(?::| =) +"
_MYSQL = r"(?:mysql|mariadb)(?:admin|dump)? "
_TAKES_DASH_P = r"(?:mongo|mongosh|sshpass|docker login) "
# Of Google, Vault, GitHub, GitLab, Docker Hub, Slack, Stripe and OpenAI.
_TOKEN_START = r"AIza|ya29\.|hvs\.|gh[oprsu]_|github_pat_|glpat-|dckr_pat_|xox[abprs]-|sk_live_|sk-proj-"
# In quotes, which are escaped where one message quotes another, a value may have spaces.
_QUOTED = r"""\\+"[^"]*"?|"(?:[^"\\]|\\.)*"?|'[^']*'?"""
_VALUE = rf"""{_QUOTED}|[^\s"'&]+"""
_TELLS_NOTHING = r"(?i:true|false|null|<nil>|\*+)[,;.)\]}]*(?:,.*)?"

# Go joins errors with colons, so what follows "token: " is more often the next error than a token.
_NEXT_ERROR = r"\S+:|(?:[A-Z]?[a-z']{1,15}|[A-Z]{2,4})[,;.]?|[a-z]{1,14}(?:_[a-z]{1,14})+,?|\d{3}|/[a-z]+/\S+"
# A password may well be a plain word, so only the words that errors start with are spared.
_ERROR_OPENING = (
    r"\S+:|(?i:cannot|connection|context|could|couldn't|dial|eof|error|failed|get|invalid|key|must|no|not|open"
    r"|permission|post|read|required|rpc|secrets?|the|timed|unable|unexpected)"
    r"|(?:YES|NO)\)\W*"  # MySQL: Access denied for user 'app' (using password: YES)
)
_NAME_OF_SECRET = r"""["'\\]*[a-z0-9.]{1,24}(?:[-/][a-z0-9.]{1,24})*["'\\,;)\]]*"""


class _Credential:
    """`secret` is masked where it follows `before`, unless all of it fits `unless`.

    `clue` is a simple pattern in lower case, found in every message that has such a credential.
    """

    def __init__(self, *, clue: str, before: str, secret: str = _VALUE, unless: str = _TELLS_NOTHING) -> None:
        self.clue = re.compile(clue)
        self._pattern = re.compile(f"({before})({secret})")
        self._harmless = re.compile(f"{unless}|{_TELLS_NOTHING}")

    def masked(self, message: str) -> str:
        return self._pattern.sub(self._mask, message)

    def _mask(self, found: re.Match[str]) -> str:
        before, secret = found.groups()
        unquoted = secret.strip("\\\"'")
        if not unquoted or self._harmless.fullmatch(secret):
            return found[0]
        return before + secret.replace(unquoted, MASK, 1)


_CREDENTIALS = (
    # -----BEGIN RSA PRIVATE KEY----- ..., which may be cut short
    _Credential(clue="-----begin", before="", secret=r"-----BEGIN [A-Z ]+-----(?s:.*?)(?:-----END [A-Z ]+-----|$)"),
    # postgres://app:hunter2@db, and a token in place of the user. But https://registry:5000/web@sha256 has a port.
    _Credential(clue="://[^ ]*@", before="://", secret=r'(?:[^\s/@:"\[]*:(?!\d+/)[^\s"]+|[\w-]{20,})(?=@)'),
    # app:hunter2@tcp(db:3306), as Go's driver for MySQL has it
    _Credential(clue=r"@tcp\(", before=r"\w:", secret=r"[^\s:]+(?=@tcp\()"),
    # Authorization: Bearer 8f3a, but not "Basic authentication failed"
    _Credential(
        clue="(?:bearer|basic|: token) ",
        before=r"""(?i:authorization[\\"':=\[ ]{1,8}(?:bearer|basic|token)) """,
        secret=r"[\w.~+/=-]+",
    ),
    # Authorization: ApiKey 8f3a, or with no scheme; and Cookie: session=8f3a
    _Credential(
        clue="authorization: ", before="(?i:authorization: (?:apikey )?)", secret=r"[\w.~+/=-]{12,}", unless=_NEXT_ERROR
    ),
    _Credential(clue="cookie: ", before=r"(?i:cookie: )", secret=r'\w+=[^\s"]+(?: \w+=[^\s"]+)*'),
    _Credential(
        clue="(?:bearer|basic) ",
        before="(?:[Bb]earer|Basic) ",
        secret=r"[\w.~+/=-]{8,}",
        unless=r"[A-Za-z][a-z-]{1,14}\.?|(?:realm|error)=\w*",
    ),
    # A JWT, and the keys of OpenShift and AWS
    _Credential(
        clue="eyj|sha256~|a[ks]ia",
        before=r"\b",
        secret=r"eyJ[\w=-]{8,}(?:\.[\w=-]+)*|sha256~[\w-]+|A[KS]IA[A-Z0-9]{16}",
    ),
    _Credential(clue=_TOKEN_START.lower(), before=r"\b", secret=rf"(?:{_TOKEN_START})[\w.-]{{20,}}"),
    # DB_PASSWORD=hunter2 and ?sig=8f3a
    _Credential(clue=f"(?:{_ANY_KEY}|sig|key)=", before=f"(?i:{_ANY_KEY}|[?&](?:sig|key))="),
    # In a variable's name the telling word may stand anywhere: SECRET_KEY_BASE=8f3a, REDISCLI_AUTH=hunter2
    _Credential(
        clue=r"(?:password|token|secret|_key|_auth)\w*=",
        before=r"(?:PASSWORD|TOKEN|SECRET|_KEY|_AUTH)(?:_[A-Z0-9]+){0,4}(?<!_FILE)(?<!_NAME)(?<!_PATH)=",
    ),
    # As Go prints a struct or a map: {User:app Password:hunter2}
    _Credential(
        clue=r"(?:password|token):\S",
        before=r"(?:^|[{\[ ])\w*(?i:password|token):",
        secret=r"\[masked\]|[^\s}\]]+",
        unless=r"\[masked\]",
    ),
    _Credential(clue="<password>", before="(?i:<password>)", secret=r"[^<\s]+(?=</)"),
    _Credential(clue=r"hooks\.slack\.com", before=r"hooks\.slack\.com/services/", secret=r"[\w/]+"),
    # As the kubelet prints a variable: EnvVar{Name:TOKEN,Value:8f3a,...}
    _Credential(clue=f"{_ANY_KEY},value:", before=f"(?i:{_ANY_KEY}),Value:", secret=r"[^\s,]+"),
    # "api_key": "8f3a"
    _Credential(
        clue=rf"""(?:{_ANY_KEY}|auth)\\*["'] ?[:=]""",
        before=rf"""(?i:{_ANY_KEY}|"auth)\\*["'] ?(?::|=>) ?""",
        secret=rf"{_QUOTED}|\d{{4,}}",
    ),
    # The kubelet quotes the command of a hook that failed: --password hunter2, mysql -phunter2, curl -u app:hunter2
    _Credential(
        clue=f"(?:-(?:{_PASSWORD}|{_TOKEN})|-pass|requirepass) ",
        before=f"--(?:[a-z-]{{0,30}}(?:{_PASSWORD}|{_TOKEN})|pass|requirepass) ",
        unless="-.*|flag|is|or|and",
    ),
    _Credential(clue=_MYSQL, before=rf"{_MYSQL}(?:\S+ ){{0,8}}?-p"),
    _Credential(clue="redis-cli ", before=r"redis-cli (?:\S+ ){0,8}?-a "),
    _Credential(clue=_TAKES_DASH_P, before=rf"{_TAKES_DASH_P}(?:\S+ ){{0,8}}?-p "),
    _Credential(clue="curl ", before=r"curl (?:\S+ ){0,8}?(?:-u|--user) [^\s:]+:"),
    # curl -uapp:hunter2 and etcdctl --user=root:hunter2, but not docker run --user 1000:1000
    _Credential(clue="curl |--user", before=r"(?:curl (?:\S+ ){0,8}?-u|--user[ =])[a-zA-Z][^\s:]*:"),
    # password: hunter2, but not "failed to fetch token: Post ..." or "missing secret: shop/db-login"
    _Credential(clue=_PASSWORD + _IS, before=f"(?i:{_PASSWORD}){_IS}", unless=_ERROR_OPENING),
    _Credential(clue=_TOKEN + _IS, before=f"(?i:{_TOKEN}){_IS}", unless=_NEXT_ERROR),
    _Credential(clue=_SECRET + _IS, before=f"(?i:{_SECRET}){_IS}", unless=f"{_NEXT_ERROR}|{_NAME_OF_SECRET}"),
)

# All that follows one of these is dropped, since nothing marks where the quotation ends.
_BEFORE_TERMINATION_MESSAGE = (
    r'" is terminated: [A-Za-z\\"]*(?:: | - )',  # OpenShift's operators, of a static pod's container
    r"(?:installer errors|NodeInstallerDegraded): installer: ",  # and of the pod that installs it
    r"Container failed with: ",  # Knative
    r"(?:Error|OOMKilled) \(exit code [0-9]+\): ",  # Argo Workflows
)
_TERMINATION_MESSAGE = re.compile(f"({'|'.join(_BEFORE_TERMINATION_MESSAGE)})(?s:.+)")

# `as_kept` changes only messages in which this is found, once they are in lower case.
CLUES = "|".join([*(one.clue.pattern for one in _CREDENTIALS), *map(str.lower, _BEFORE_TERMINATION_MESSAGE)])


def as_kept(message: str) -> str:
    """The message as a Capture or a recording may hold it."""
    return masked(without_termination_message(message))


def masked(message: str) -> str:
    """
    >>> masked('Get "https://app:hunter2@db/?token=8f3a": secret "db" not found')
    'Get "https://[masked]@db/?token=[masked]": secret "db" not found'
    """
    lowered = message.lower()
    for credential in _CREDENTIALS:
        if credential.clue.search(lowered):
            message = credential.masked(message)
    return message


def without_termination_message(message: str) -> str:
    """A termination message is often the end of the container's log."""
    return _TERMINATION_MESSAGE.sub(rf"\1{LEFT_OUT}", message)


def without_arguments(change_cause: str) -> str:
    """`--record` puts the whole command into a change-cause. It is cut at its first flag or value.

    >>> without_arguments("kubectl set env deployment/web MODE=fast --record=true")
    'kubectl set env deployment/web …'
    """
    return masked(re.sub(r"(?s)(?<!\S)(?:--?[a-zA-Z]|[^\s=]*=).*", "…", change_cause))
