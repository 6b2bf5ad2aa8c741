"""Bytes to observations, with one reader for each format.

    reading.py        one pass over the user's sources; start here
    files/            from a path to the bytes of each file: folders, archives, encodings
    formats.py        the table that picks each file's reader; sniffing/ recognises the formats
    held.py           what has to wait until every file is read
    restoring/        undoes how a text was saved: colours, prefixes, wrapped lines
    objects/          JSON and YAML
    logs/             audit logs, a kubelet's log, OpenShift CI's intervals, containers' last words
    text/             what kubectl prints: tables, describes, events
    metrics/          kube-state-metrics
    observations.py   where all readers put what they find

The path of one pasted line, from `podlife check -` to its finding:

    > web-0   0/1   CrashLoopBackOff   7 (2m ago)   14m

1. `Reading.standard_input` hands the bytes to `files.walker`, which finds no archive around them.
2. `formats.read` finds that no format fits but the last, text. `pastes.read` holds it until all files are read.
3. Its ages need a time to count back from, so dating starts the parsing: once all else is read,
   `capture.dating.date_the_rest` calls `Reading.read_texts` with the time of capture, if any source gave one.
4. `text.read` starts a `text.scanner.Scanner` on it. There `restoring.restore` takes the `> ` off, `text.lines` takes
   off a tracker's markup, and `text.unflatten` finds that the line is not several lines run together.
5. The scanner asks each parser in turn whether its output starts here. `text.tables.bare_row` says so.
6. `text.tables.read` hands the row, and those under it, to `text.pod_rows.parse`, which gives a `PrintedObject`.
7. `text.namespaces` and `text.block_times` place it, and `text.join` makes an `Observation`: a pod, and what the row
   shows of it. Here the readers' work ends.
8. `capture.builder` makes table rows of that, and `capture.assembly.assemble` merges all tables into the Capture.
9. `judge.run.judge` calls each check. `checks.crash_loop.rows` finds the pod in `frames.pod_states`, waiting in
   CrashLoopBackOff with 7 restarts, and says that the trouble `holds`.
10. `judge.findings` makes the finding from that row and the check's sentences, `judge.verdicts` says `found`,
    `judge.why` adds what the data shows of the cause, and `render.terminal` prints it.
"""
