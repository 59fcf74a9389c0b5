"""Cut source into the tokens that say what it does. It need not be valid Python.

`ast` and `tokenize` give up on broken or deeply nested code. Each branch of the pattern below
succeeds once it has begun, so no text is scanned twice.
"""

import keyword
import re

from grader.model.errors import SubmissionError
from grader.submissions.files import Submission
from grader.submissions.plugin.load_messages import Source
from grader.submissions.sources import readable_sources

MAX_CHARACTERS = 100_000

_IGNORED = r"""
    [\s(),;:\\]+                                    # layout, and brackets that may be redundant
  | \#[^\n]*
  | (?:[rRbBfFuU]{1,2})?(?:
        \"\"\"[^"\\]*(?:(?:\\.?|"(?!""))[^"\\]*)*(?:\"\"\")?
      | '''[^'\\]*(?:(?:\\.?|'(?!''))[^'\\]*)*(?:''')?
      | "[^"\\\n]*(?:\\.?[^"\\\n]*)*"?
      | '[^'\\\n]*(?:\\.?[^'\\\n]*)*'?
    )
  | (?:import|from)[ \t][^\n]*
  | @hookimpl[^\n]* | @(?:static|class)method
  | self\b\.?
"""
_KEPT = r"""
    def[ \t]+\w+[ \t]*\((?:[^()]|\([^()]{0,80}\)?){0,400}\)?(?:[ \t]*->[^:\n]*)?
  | \.?\d[\w.]*
  | \.?\w+
  | [-+*/<>=!]{2}
  | .
  | \Z
"""
_TOKEN = re.compile(f"(?:{_IGNORED})*({_KEPT})", re.VERBOSE | re.DOTALL)
_METHOD = re.compile(r"def[ \t]+(\w+)[ \t]*\(\s*(?:self|cls)\b")
_BUILTINS = (
    "abs all any bool dict enumerate filter float int isinstance len list map max min next print "
    "range reversed round set sorted str sum tuple zip"
)
_RESERVED = frozenset([*keyword.kwlist, *_BUILTINS.split()])
NAME, BREAK = "a name", "a break"


def sources_to_compare(submission: Submission) -> list[Source]:
    """The files and cells with hooks first, up to MAX_CHARACTERS in all."""
    try:
        sources = [source for each in readable_sources(submission).values() for source in each]
    except SubmissionError:
        return []
    kept, room = [], MAX_CHARACTERS
    for source in sorted(sources, key=lambda source: "hookimpl" not in source.text):
        if room > 0 and source.text:
            kept.append(Source(source.path, source.text[:room], source.cell))
            room -= len(source.text)
    return kept


def tokens(text: str) -> list[str]:
    """Ends with an empty token."""
    return _TOKEN.findall(text)


def token_lines(text: str) -> list[int]:
    """The line, from 0, on which each of `tokens(text)` starts."""
    lines, line, counted = [], 0, 0
    for match in _TOKEN.finditer(text):
        line += text.count("\n", counted, match.start(1))
        counted = match.start(1)
        lines.append(line)
    return lines


def is_break(token: str) -> bool:
    """Whether it is a function's header, or the end of the text."""
    return not token or token.startswith(("def ", "def\t"))


def kinds(distinct: set[str]) -> dict[str, str]:
    """What each token is once names are forgotten: NAME, BREAK, a number, or itself."""
    methods = {f".{match[1]}" for token in distinct if (match := _METHOD.match(token))}

    def kind(token: str) -> str:
        if token in methods or (token.isidentifier() and token not in _RESERVED):
            return NAME
        if is_break(token):
            return BREAK
        return "0" if token.lstrip(".")[:1].isdigit() else token

    return {token: kind(token) for token in distinct}
