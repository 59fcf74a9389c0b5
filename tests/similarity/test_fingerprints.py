import json
import random
import subprocess
import sys

import pytest

from grader.classroom.similarity import fingerprint
from grader.classroom.similarity.fingerprints import MAX_TOKENS
from grader.classroom.similarity.tokens import token_lines, tokens
from grader.submissions.files import Submission
from tests.similarity import corpus, disguises
from tests.similarity.corpus import fingerprint_of

PLAIN = "def f(a, b):\n    c = a.T @ a + 2 * b\n    return max(c[0], b - a)\n"


def test_no_solution_changes_under_new_names_layout_comments_and_order():
    rng = random.Random(0)
    for text in corpus.filled():
        assert fingerprint_of(disguises.renamed(text, rng)) == fingerprint_of(text) != b""


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace("\n", "\r\n"),
        "\ufeff" + PLAIN,
        PLAIN.replace("a.T @ a", "((a.T\n @ a))").replace("2 *", "2.0 \\\n *"),
        PLAIN.replace("(a, b)", "(\n a: tuple[int, int] = (1, 2),\n b: 'T',\n) -> list[int]"),
        PLAIN.replace("    c =", '    r"""It\'s "quoted" \\""" # def g(x): y"""\n    c ='),
        PLAIN.replace("    return", "    import math  # it's\n    return"),
        PLAIN.replace("c =", "σ =").replace("c[0]", "σ[0]"),
    ],
)
def test_spelling_is_ignored(text):
    assert fingerprint_of(text) == fingerprint_of(PLAIN) != b""


@pytest.mark.parametrize(("old", "new"), [("@ a", "@ b"), ("+", "-"), (".T", ".I"), ("max", "min")])
def test_meaning_is_not(old, new):
    assert fingerprint_of(PLAIN.replace(old, new)) != fingerprint_of(PLAIN)


def test_a_notebook_or_a_folder_equals_the_same_code_in_one_file():
    functions = list(corpus.by_hook(corpus.held_out()["plain_mask"]).values())
    cells = [{"cell_type": "code", "source": code} for code in functions]
    cells.append({"cell_type": "markdown", "source": PLAIN})
    notebook = {"a.ipynb": json.dumps({"cells": cells}).encode()}
    folder = {f"{n}.py": code.encode() for n, code in enumerate(functions)}
    for files in notebook, folder:
        assert fingerprint(Submission("a", files)) == fingerprint_of("\n".join(functions))


@pytest.mark.parametrize("broken", ["x = (", "x = 'open", "\t  if :", "%matplotlib inline", "$ ?"])
def test_a_broken_line_hides_nothing_else(broken):
    assert fingerprint_of(f"{broken}\n{PLAIN}") == fingerprint_of(PLAIN)


def test_hooks_are_read_before_other_files():
    files = {"a.py": b"x = y + z\n" * 50_000, "b.py": f"@hookimpl\n{PLAIN}".encode()}
    found, wanted = fingerprint(Submission("a", files)), fingerprint_of(PLAIN)
    assert all(wanted[n : n + 4] in found for n in range(0, len(wanted), 4))


@pytest.mark.parametrize(
    "files", [{}, {"a.py": b""}, {"a.py": b"\0"}, {"a.ipynb": b"[" * 10**5}, {"a.py": b"x" * 2**21}]
)
def test_nothing_readable_gives_an_empty_fingerprint(files):
    assert fingerprint(Submission("a", files)) == b""


@pytest.mark.parametrize(
    "piece", ["(", "def f(", "def f((", "def ", '"', '"""\\', "'\\", " ", "#", "rb", "1.", "from "]
)
def test_huge_repetitive_source_is_read_in_one_pass(piece):
    """A pattern that scanned this again from each position would take hours."""
    text = piece * (500_000 // len(piece))
    assert len(fingerprint(corpus.submission(text))) <= 4 * MAX_TOKENS


def test_the_size_is_bounded():
    text = "\n".join(f"x = y.a{n} + z.b{n}" for n in range(20_000))
    assert 3 * MAX_TOKENS < len(fingerprint_of(text)) <= 4 * MAX_TOKENS


def test_any_text_has_tokens_that_stand_on_their_lines():
    rng = random.Random(0)
    pieces = [*"()[]'\"\\#@.:,\n\n \t1xé😀", "'''", '"""', "def f(", "->", "import ", "self", "f'"]
    for _ in range(500):
        text = "".join(rng.choices(pieces, k=rng.randrange(60)))
        lines = text.split("\n")
        for token, line in zip(tokens(text), token_lines(text), strict=True):
            assert token.partition("\n")[0] in lines[line]
        assert tokens(text)[-1] == ""
        assert len(fingerprint(corpus.submission(text))) % 4 == 0


def test_another_process_gets_the_same_fingerprint():
    script = (
        "from grader.classroom.similarity import fingerprint;"
        "from grader.submissions.files import Submission;"
        f"print(fingerprint(Submission('a', {{'a.py': {PLAIN.encode()!r}}})).hex())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert bytes.fromhex(printed) == fingerprint_of(PLAIN)
