"""Why a script did not run, from the exception that ended it."""

import re
from typing import NamedTuple

from grader.model.result import Status
from grader.sandbox.channel import RawFrame
from grader.submissions.script.inside.protocol import Ending
from grader.submissions.script.libraries import require_installed


class Stop(NamedTuple):
    status: Status
    message: str
    frames: list[RawFrame]
    reason: str = ""
    """A key of HINTS, or the exception's name."""


class Hint(NamedTuple):
    symptoms: list[str]
    """Patterns for "Kind: text" of the exception."""
    text: str


NOTHING_WRITTEN = "nothing written"
HINTS = {
    "Python 2": Hint(
        [
            r"^SyntaxError: (Missing parentheses in call|multiple exception types|leading zeros)",
            r"^NameError: name '(xrange|raw_input|unicode|basestring|long|reduce|file|execfile)'",
            r"^AttributeError: .* '(iteritems|itervalues|iterkeys|has_key|izip|maxint)'",
            r"^(Type|Attribute)Error: .*'(map|zip|filter|range|dict_keys|dict_values)'",
            r"^TypeError: a bytes-like object is required, not 'str'",
            r"^Error: iterator should return strings, not bytes",
            r"^ModuleNotFoundError: No module named '(cPickle|StringIO|cStringIO)'",
        ],
        "This looks like Python 2, and scripts run on Python 3. There print is a function, xrange "
        "is range, map and zip need list() around them, and csv files are opened as text.",
    ),
    "array as scalar": Hint(
        [
            r"^TypeError: only (0-dimensional|length-1|size-1) arrays can be converted",
            r"^ValueError: setting an array element with a sequence\.$",
        ],
        "You use an array where one number is needed. numpy no longer allows that even if the "
        "array has a single element, such as a 1 by 1 product. Take the number out with .item().",
    ),
    "removed API": Hint(
        [
            r"^AttributeError: module '(numpy|scipy|pandas)[\w.]*' has no attribute '"
            r"(int|float|bool|object|str|complex|math|asscalar|alen|product|row_stack|in1d|trapz"
            r"|array|zeros|dot|logsumexp|pinv2|np)'",
            r"^AttributeError: `.*` was removed",
            r"^AttributeError: '(DataFrame|Series)' object has no attribute '"
            r"(append|as_matrix|ix|set_value|get_value|get_values)'",
            r"^AttributeError: .* '(from_csv|itemset|clock)'",
            r"^ImportError: cannot import name .* from '(numpy|scipy|pandas|sklearn)",
            r"^ModuleNotFoundError: No module named '(numpy|scipy|pandas|sklearn)\.",
        ],
        "The library no longer has that name. Use int and float for np.int and np.float, the math "
        "module for np.math, .item() for np.asscalar, np.asmatrix for np.mat, pd.concat for "
        "DataFrame.append, and .to_numpy() for .as_matrix().",
    ),
    "float index": Hint(
        [
            r"^IndexError: (only integers, slices|arrays used as indices must be of integer)",
            r"^TypeError: .*indices must be integers.*(float|or None)",
            r"^TypeError: '(numpy\.)?float\d*' object cannot be interpreted as an integer",
            r"^TypeError: expected a sequence of integers or a single integer, got '[\w.(]*\d\.",
            r"^TypeError: Cannot cast array data from dtype\('float64'\) to dtype\('int",
        ],
        "You use a float as an index or a size. Numbers read from a file are floats, and so is the "
        "result of /. Convert with int() or .astype(int), or divide with //.",
    ),
    "hard-coded path": Hint(
        [
            r"^(FileNotFound|NotADirectory)Error",
            r"^PermissionError: \[Errno 13\]",
            r"^OSError: (Cannot save file into a non-existent|\[Errno 30\])",
        ],
        "You name a file or folder that is not there when your script is graded. Take the inputs' "
        "names from sys.argv, and write the outputs to the working folder.",
    ),
    "unfinished": Hint(
        [
            r"^NotImplementedError",
            r"^IndentationError: expected an indented block",
            r"^(Name|UnboundLocal)Error",
            r"^(Type|Attribute)Error: .*'?NoneType",
            r"^ValueError: Expected 1D or 2D array, got 0D",
        ],
        "The script looks unfinished: a block is empty, a name is used that was never given a "
        "value, or a function returns nothing where its result is needed.",
    ),
    "syntax": Hint(
        [r"^(Syntax|Indentation|Tab)Error"],
        "Python cannot read the file, so none of it ran. Look at the line shown and the one before "
        "it for a missing bracket or colon, or for tabs mixed with spaces.",
    ),
    "sibling import": Hint(
        [],
        "That module is handed in, but only Python 2 finds it by its name alone. Inside a package, "
        "write `from .module import ...` or `from . import module`.",
    ),
    "import": Hint(
        [r"^ModuleNotFoundError"],
        "A script may import the standard library, numpy, scipy, pandas, scikit-learn, matplotlib, "
        "and your own modules if you hand them in with it.",
    ),
    "keyboard": Hint(
        [r"^NoInputError"],
        "You wait for the keyboard, and nobody is there to type. The arguments are in sys.argv.",
    ),
    "memory": Hint(
        [r"^\w*MemoryError"], "You ran out of memory. Look for a list or array that keeps growing."
    ),
    "forbidden": Hint(
        [r"^PermissionError"], "The sandbox allows neither the network nor other processes."
    ),
    NOTHING_WRITTEN: Hint(
        [],
        "Your script ends without an error and writes nothing. Check that its main function is "
        "called, and that it saves its results to files instead of only printing them.",
    ),
}


def explain_ending(ending: Ending) -> Stop | None:
    """None if the script ended normally."""
    if not ending.kind:
        return None
    error = f"{ending.kind}: {ending.text}".removesuffix(": ")[:600]
    if missing := re.match(r"ModuleNotFoundError: No module named '(\w+)", error):
        require_installed(missing[1])
    matching = (
        reason
        for reason, hint in HINTS.items()
        if any(re.search(symptom, error) for symptom in hint.symptoms)
    )
    first_line = error.partition("\n")[0]
    message = f"Your script stopped with {first_line}"
    reason = "sibling import" if ending.is_sibling_import else next(matching, ending.kind[:40])
    return Stop("error", message, ending.frames, reason)
