"""What containers printed. Only the few lines that tell why one failed are kept, as a `Quote`.

telling.py      the rule that picks those lines
entries.py      a log's lines without stack frames, each with its level
ends.py         the end of a log of any length, in bounded memory
places.py       whose log a file of a dump is
cluster_info.py the logs between the markers of `cluster-info dump`
pasted.py       the logs under `kubectl logs` in a ticket
terminations.py termination messages
waiting.py      holds them all until it is known which containers fail
"""
