"""Why a script did not run, from the exception that ended it."""

import re
from typing import NamedTuple

from grader.model.result import Status
from grader.sandbox.channel import RawFrame
from grader.submissions.script.inside.run_messages import Ending
from grader.submissions.script.renamed import removed_name_hint
from grader.submissions.script.runtime import require_installed


class Stop(NamedTuple):
    """How a run ended, if not normally."""

    status: Status
    message: str
    frames: list[RawFrame]
    reason: str = ""
    """A key of HINTS, or the exception's name."""
    hint: str = ""
    shapes: str = ""
    """Of the arrays that the script's last line names, in words."""
    may_be_luck: bool = False
    """Whether other data or another random start could avoid it."""


class Hint(NamedTuple):
    symptoms: list[str]
    """Patterns for "Kind: text" of the exception."""
    text: str


NOTHING_WRITTEN = (
    "Your script ends without an error and writes nothing. Is its main function called? Does it "
    "save its results to files, or only print them?"
)
_ARRAY_IN_A_CELL = r"^ValueError: setting an array element with a sequence\.(?!.*inhomogeneous)"
_WHATEVER_THE_DATA = {"syntax", "import", "sibling import", "hard-coded path", "memory"}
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
        "Is this Python 2? Scripts run on Python 3. There print is a function, xrange "
        "is range, map and zip need list() around them, and csv files are opened as text.",
    ),
    "array as scalar": Hint(
        [
            r"^TypeError: only (0-dimensional|length-1|size-1) arrays can be converted",
            r"^TypeError: type (numpy\.ndarray|matrix) doesn't define __(round|trunc)__",
            r"^TypeError: unsupported format string passed to (numpy\.ndarray|matrix)",
            _ARRAY_IN_A_CELL,
        ],
        "You use an array where one number is needed. If it holds a single number, as a 1 by 1 "
        "product does, take that out with .item(). If it holds more, look at the shapes.",
    ),
    "array in a library": Hint(
        [],
        "A library gets an array where it expects one number. Do you pass a 1 by d matrix as a "
        "row? Flatten it with np.ravel.",
    ),
    "too many axes": Hint(
        [r"^ValueError: Expected 1D or 2D array, got [3-9]D"],
        "np.savetxt takes one table. Is each of your entries an array, such as a 1 by 1 product? "
        "Then take its number out with .item(). Or do you pass several tables at once?",
    ),
    "separator": Hint(
        [r"^ValueError: could not convert string (to float: )?'-?\d[^']*,-?\d"],
        "The inputs are comma-separated, and you read each line as one value, which gives a column "
        'of text or NaN. Pass delimiter=",".',
    ),
    "float index": Hint(
        [
            r"^IndexError: (only integers, slices|arrays used as indices must be of integer)",
            r"^TypeError: .*indices must be integers.*(float|or None)",
            r"^TypeError: '(numpy\.)?float\d*' object cannot be interpreted as an integer",
            r"^TypeError: expected a sequence of integers or a single integer, got '[\w.(]*\d\.",
            r"^TypeError: Cannot cast array data from dtype\('float64'\) to dtype\('int",
        ],
        "Do you use a float as an index or a size? Numbers read from a file are floats, and so is "
        "the result of /. Convert with int() or .astype(int), or divide with //.",
    ),
    "fraction": Hint(
        [r"^ValueError: invalid literal for int\(\) with base 10: '-?\d*\.\d"],
        "int() cannot read a number with a decimal point. Read it with float().",
    ),
    "division": Hint(
        [r"^ZeroDivisionError"], "You divide by a number that is 0 here. Must you divide by it?"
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
        "Is the script unfinished? Look for an empty block, a name that is misspelled or has no "
        "value yet, or a function that returns nothing where its result is needed.",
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
        [r"^PermissionError"],
        "The sandbox allows no network, no other processes and no change of a file's mode.",
    ),
}


def explain_ending(ending: Ending, root: str) -> Stop | None:
    """None if the script ended normally. Its own files are under `root`."""
    if not ending.kind:
        return None
    error = f"{ending.kind}: {ending.text}".removesuffix(": ")[:600]
    if missing := re.match(r"ModuleNotFoundError: No module named '(\w+)", error):
        require_installed(missing[1])
    if hint := removed_name_hint(error):
        reason = "removed API"
    else:
        reason = _reason(ending, error, root)
        hint = HINTS[reason].text if reason in HINTS else ""
    first_line = error.partition("\n")[0]
    shapes = ", ".join(f"{name} has shape {shape}" for name, shape in ending.shapes.items())
    return Stop(
        "error",
        f"Your script stopped with {first_line}",
        ending.frames,
        reason,
        hint,
        f"There, {shapes}." if shapes else "",
        may_be_luck=reason not in _WHATEVER_THE_DATA,
    )


def _reason(ending: Ending, error: str, root: str) -> str:
    if ending.is_sibling_import:
        return "sibling import"
    is_in_library = not any(file.startswith(root) for file, _, _ in ending.frames[-1:])
    if is_in_library and re.search(_ARRAY_IN_A_CELL, error):
        return "array in a library"
    for reason, hint in HINTS.items():
        if any(re.search(symptom, error) for symptom in hint.symptoms):
            return reason
    return "separator" if ending.has_unsplit_input else ending.kind[:40]
