import podlife_kit as pk


def only(capture, check, **settings):
    """The one finding of a check."""
    (finding,) = ask(capture, check, **settings)
    return finding


def ask(capture, check, **settings):
    return pk.check(capture, check, settings={f"{check}.{name}": value for name, value in settings.items()})


def verdict(capture, check, **settings):
    return ask(capture, check, **settings).verdicts[check]


def severities(capture, check):
    return [finding.severity for finding in ask(capture, check)]
