"""The logs here are emulated: written by hand, in the shapes that these runtimes print."""

import json

import pytest

from podlife_kit.core.readers.logs.containers.telling import telling_lines

JAVA_FRAMES = "\tat com.shop.ErrorHandler.fail(ErrorHandler.java:12) ~[app.jar:1.0]\n" * 60
SPRING = f"""\
2024-05-06 10:00:00 ERROR 1 --- [main] o.s.boot.SpringApplication : Application run failed

org.example.BeanCreationException: Error creating bean 'orders'
{JAVA_FRAMES}Caused by: org.example.ServiceException: Unable to create the service
{JAVA_FRAMES}Caused by: com.shop.LinkException: Link to db:3307 failed

The driver has received no packets.
{JAVA_FRAMES}Caused by: java.net.ConnectException: Connection refused
{JAVA_FRAMES}\t... 41 common frames omitted
"""
GUNICORN = """\
[2024-05-06 10:00:00 +0000] [7] [ERROR] Exception in worker process
Traceback (most recent call last):
  File "/app/wsgi.py", line 3, in <module>
    fail = load("missing")
           ^^^^^^^^^^^^^^^
KeyError: 'DB_HOST'
[2024-05-06 10:00:00 +0000] [7] [INFO] Worker exiting (pid: 7)
[2024-05-06 10:00:00 +0000] [1] [ERROR] Worker (pid:7) exited with code 3
[2024-05-06 10:00:00 +0000] [1] [ERROR] Shutting down: Master
[2024-05-06 10:00:00 +0000] [1] [ERROR] Reason: Worker failed to boot.
"""
GOROUTINE = "\ngoroutine 7 [running]:\nmain.(*Server).Run(0xc0001, {0x0, 0x1})\n\t/src/error.go:49 +0x18d\n"
NODE = "/app/a.js:1\n  throw err;\n  ^\n\nError: Cannot find module 'pg'\n    at load (node:internal/a:1:2) {\n}\n"
CASES = {
    "java": (
        SPRING,
        "Caused by: com.shop.LinkException: Link to db:3307 failed\n"
        "Caused by: java.net.ConnectException: Connection refused",
    ),
    "python": (GUNICORN, "KeyError: 'DB_HOST'"),
    "go": ("up\npanic: nil map\n[signal SIGSEGV: code=0x1]\n" + GOROUTINE * 200, "panic: nil map"),
    "node": (NODE + "npm ERR! code ELIFECYCLE\nnpm ERR! Failed at the start script.", "Error: Cannot find module 'pg'"),
    "rust": ("thread 'main' panicked at a.rs:4:5:\nPORT is 0\n", "thread 'main' panicked at a.rs:4:5: PORT is 0"),
    "klog": (
        "F0506 10:00:00.000001  1 a.go:4] lease lost\n" + GOROUTINE,
        "F0506 10:00:00.000001  1 a.go:4] lease lost",
    ),
    "logfmt": ('level=fatal msg="bad flag"\nlevel=info msg="closing after error"', 'level=fatal msg="bad flag"'),
    "json": (json.dumps({"severity": "error", "message": "no start", "error": "no db", "id": 7}), "no start: no db"),
    "warning": ("WARN giving up: a.PortException: in use\nINFO closed", "WARN giving up: a.PortException: in use"),
    "no level": ("log: cannot create /tmp/a", "log: cannot create /tmp/a"),
    "shell": ("copying\nsh: /data/id: Permission denied\n", "sh: /data/id: Permission denied"),
    "nginx": ("nginx: [emerg] bind() to :80 (98: in use)\n" * 5, "nginx: [emerg] bind() to :80 (98: in use)"),
    "timestamps": ("2024-05-06T10:00:00.123456789Z \x1b[31mKeyError: 'A'\x1b[0m", "KeyError: 'A'"),
    "credential": ("FATAL postgres://app:hunter2@db is down", "FATAL postgres://[masked]@db is down"),
    "mysql": ("Access denied for 'app' (using password: YES)", "Access denied for 'app' (using password: YES)"),
    "handled before": (
        'WARN no metrics\nCaused by: a.UnknownHostException: statsd\nException in thread "main" a.Bad: no TOPIC',
        'Exception in thread "main" a.Bad: no TOPIC',
    ),
    "ruby": ("a.rb:3:in 'open': no db (PG::Bad)\n\tfrom b.rb:1:in 'run'", "a.rb:3:in 'open': no db (PG::Bad)"),
    "pydantic": (
        "ValidationError: 1 validation error for Settings\ndb_url\n  Field required",
        "ValidationError: 1 validation error for Settings db_url",
    ),
    "go's help": (
        "flag provided but not defined: -x\nUsage of app:\n" + "  -strict\n    \tfail on unknown fields\n" * 9,
        "flag provided but not defined: -x",
    ),
    "cobra's help": (
        "Error: unknown flag: --x\nFlags:\n" + "  -s, --strict string   fail on unknown fields\n" * 9,
        "Error: unknown flag: --x",
    ),
    "a flag": ("--port is required", "--port is required"),
    "a reason": (json.dumps({"level": "fatal", "msg": "no start", "reason": "no bucket"}), "no start: no bucket"),
    "first and last": (
        "".join(f"[ERROR] {what}\n" for what in ("no redo log", "no plugin", "no engine", "no dictionary", "Aborting")),
        "[ERROR] no redo log\n[ERROR] no engine\n[ERROR] no dictionary",
    ),
}


@pytest.mark.parametrize(("log", "expected"), CASES.values(), ids=CASES)
def test_the_telling_lines_are_picked_with_or_without_indentation(log, expected):
    assert telling_lines(log).text == expected
    assert telling_lines("\n".join(line.strip() for line in log.splitlines())).text == expected


def test_the_line_is_that_of_the_root():
    assert SPRING.split("\n")[telling_lines(SPRING).line].endswith("Connection refused")


@pytest.mark.parametrize(
    "log",
    [
        "",
        "ERROR: logging before flag.Parse: I0506 10:00:00.000001  1 a.go:4] started",
        "listening on :8080\nreceived SIGTERM\nshutting down",
        "INFO retrying after error\nWARN cannot reach the profiler",
        '{"level": "info", "msg": "error budget loaded"}',
        "GET /error.html 200\nsynced with 0 errors\nfailed: 0",
        "ERROR cannot reach db\n" + "served a request\n" * 30,
        'Error from server (BadRequest): container "app" in pod "web-0" is waiting to start',
        "unable to retrieve container logs for containerd://8f3a",
    ],
)
def test_where_no_line_tells_nothing_is_quoted(log):
    assert telling_lines(log) is None


def test_a_huge_line_is_cut():
    assert telling_lines("panic: " + "a." * 60_000).text == ("panic: " + "a." * 250)[:500] + " …"
