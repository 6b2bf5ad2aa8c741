"""The logs in a ticket or a terminal's session.

$ kubectl logs -n shop web-0 -c app --previous
FATAL: no route to db
$ kubectl get pods                                 <- a prompt, a fence, kubectl's other output or prose ends it
"""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from podlife_kit.core.kube.schema import Quote
from podlife_kit.core.readers.logs.containers.telling import telling_lines
from podlife_kit.core.readers.restoring import restore
from podlife_kit.core.readers.text import commands
from podlife_kit.core.readers.text.lines import Line, clean

_DEEPEST_INDENT = 4  # Markdown's. A command that stands deeper is in a script, in some YAML.
_OTHER_OUTPUT = re.compile(r"NAME(?:SPACE)?\s+[A-Z]|LAST SEEN\s|Name:\s+\S+$|Events:|apiVersion: ")
# "Any idea why it fails?", but not the sentences that Java and Python put between the parts of a trace
_PROSE = re.compile(r"(?!Caused by|During handling|The above exc|The last packet|Exception)[A-Z][a-z']*,? [a-zI]|#+ ")
_JOINED_ERRORS = re.compile(r".*\S: [a-z].*[^.?!:]$")  # Could not open /etc/app.yaml: permission denied
_CHOSEN_CONTAINER = re.compile(r'Defaulted container "([\w-]+)"')
_CHOSEN_POD = re.compile(r"Found \d+ pods, using pod/([\w.-]+)")


def quotes_in(paste: str, source: str) -> Iterator[Quote]:
    lines = list(clean(restore(paste)))
    is_fenced = [count % 2 == 1 for count in accumulate(line.is_fence for line in lines)]
    for index, line in enumerate(lines):
        whose = commands.parse_logs(line.text) if line.indent <= _DEEPEST_INDENT else None
        output = _output_under(index, lines, is_fenced) if whose else []
        if whose and (told := telling_lines("\n".join(one.text for one in output))):
            for note in output[:2]:
                whose.container = found[1] if (found := _CHOSEN_CONTAINER.match(note.text)) else whose.container
                whose.pod = found[1] if (found := _CHOSEN_POD.match(note.text)) else whose.pod
            whose.source, whose.line, whose.text = source, output[told.line].number, told.text
            yield whose


def _output_under(command: int, lines: Sequence[Line], is_fenced: Sequence[bool]) -> list[Line]:
    output: list[Line] = []
    for index in range(command + 1, len(lines)):
        line = lines[index]
        if (line.is_fence and output) or _starts_something_else(line.text):
            break
        # Outside a fence, only its wording tells a paragraph of the ticket from one of the log.
        opens_paragraph = not lines[index - 1].text and not (output and output[-1].text.endswith(":"))
        is_under_prose = not output and not commands.is_prompt(lines[command].text)
        if not is_fenced[index] and (opens_paragraph or is_under_prose) and _is_prose(line.text):
            break
        if line.text:
            output.append(line)
    return output


def _is_prose(text: str) -> bool:
    return bool(_PROSE.match(text)) and not _JOINED_ERRORS.match(text)


def _starts_something_else(text: str) -> bool:
    is_command = commands.is_prompt(text) or commands.parse_logs(text)
    return bool(is_command or _OTHER_OUTPUT.match(text))
