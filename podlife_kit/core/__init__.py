"""All that a notebook needs: read a source into a Capture, check it, and show the result.

Each part imports only those above it.

    kube/      what Kubernetes is: its kinds, fields and reasons
    readers/   bytes to observations, with one reader for each format
    live/      the same from a cluster or a Prometheus, and the recorder
    capture/   observations to tables: one clock, one merge, and each pod's life
    frames/    what is worked out from the tables: states, latency, availability
    judge/     what a check is made of, and how its rows become findings and a verdict
    checks/    the built-in checks
    render/    findings as text, Markdown, JUnit and HTML
    api.py     `check` and `explain`
    charts/    Altair
"""
