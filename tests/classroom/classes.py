"""Made-up classes for Project 1, as Canvas hands them out. The benchmarks use them too."""

import csv
import io
import json
import random
import re
import zipfile
from typing import NamedTuple

from tests.core.plugins import EXAMPLE, RIGHT, ROOT, with_entropy

WRONG = EXAMPLE.read_text()
LOOPING = with_entropy("while True: pass")
_LOOPS = (ROOT / "solutions/project1_regression/alternatives/loops.py").read_text()
_FUNCTIONS = ["abs", "max", "min", "round", "sum", "len", "np.sqrt", "np.exp", "np.mean", "np.sort"]


class Kind(NamedTuple):
    source: str
    status: str
    score: str
    """As the gradebook writes it; "some" for neither none nor all of the points."""


KINDS = {
    "right": Kind(RIGHT, "graded", "100"),
    "notebook": Kind(RIGHT, "graded", "100"),
    "zipped": Kind(RIGHT, "graded", "100"),
    "original": Kind(_LOOPS, "graded", "100"),
    "copy": Kind(re.sub(r"\bcov\b(?=_)|\btotal\b", "mine", _LOOPS), "graded", "100"),
    "wrong": Kind(WRONG, "graded", "some"),
    "bits": Kind(RIGHT.replace("np.log(", "np.log2("), "graded", "some"),
    "looping": Kind(LOOPING, "graded", "86"),
    "segfault": Kind(with_entropy("import ctypes; ctypes.string_at(0)"), "graded", "86"),
    "broken": Kind(RIGHT.replace("):\n", ")\n"), "crashed", "0"),
    "empty": Kind("", "empty", "0"),
    "twice": Kind(RIGHT, "unreadable", ""),
    "absent": Kind("", "missing", ""),
}
_COMMON = {"right": 55, "wrong": 15, "bits": 8, "notebook": 8, "zipped": 6, "broken": 2}
_COMMON |= {"looping": 2, "segfault": 1, "empty": 1, "absent": 2}


def mixed(size, seed=0):
    """One of every kind, then the common ones at random."""
    rest = random.Random(seed).choices(list(_COMMON), list(_COMMON.values()), k=size - len(KINDS))
    return [*KINDS, *rest]


def zipped(files):
    """`files` are pairs or a dict. A name may be a ZipInfo."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, data)
    return content.getvalue()


def write_files(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def own(source, number):
    """With a helper that is nobody else's, down to its structure."""
    choose = random.Random(number).choice
    lines = [
        f"    {choose('abc')} = {choose(_FUNCTIONS)}({choose('abc')} {choose('+-*/')} "
        f"{choose(_FUNCTIONS)}({choose('abc')})) {choose('+-*/')} {choose(range(100))}"
        for _ in range(6)
    ]
    return f"{source}\n\ndef practice_{number}(a, b, c):\n" + "\n".join(lines) + "\n"


def _uploads(kind, number):
    source = KINDS[kind].source
    if kind not in ("empty", "broken", "original", "copy"):
        source = own(source, number)
    match kind:
        case "absent":
            return {}
        case "notebook":
            cells = [{"cell_type": "code", "source": cell} for cell in source.split("\n\n\n")]
            return {"Untitled.ipynb": json.dumps({"cells": cells})}
        case "zipped":
            return {"work.zip": zipped({"hw/main.py": source, "__MACOSX/hw/._main.py": "\0"})}
        case "twice":
            return {"project1.py": source, "project1_final.py": WRONG}
    return {"project1-1.py" if number % 7 == 0 else "project1.py": source}


def canvas_class(folder, kinds):
    """Writes submissions.zip and roster.csv. Returns each student's kind, by their key."""
    files, expected = {}, {}
    rows = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Project 1 (77)", "Quiz (78)"],
        ["    Points Possible", "", "", "", "", "50.00", "5.00"],
    ]
    for number, kind in enumerate(kinds, start=1000):
        name = f"{kind}student{number}"
        expected[f"{name}_{number}"] = kind
        rows.append([f"{kind.title()}, Student{number}", number, "", f"s{number}", "A", "", "4.00"])
        for count, (file, content) in enumerate(_uploads(kind, number).items()):
            files[f"{name}_{number}_{number}{count}_{file}"] = content
    (folder / "submissions.zip").write_bytes(zipped(files))
    with (folder / "roster.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return expected


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def surprises(out, expected):
    """The gradebook's rows that are not what their kind should get."""
    rows = {row["student"]: row for row in read_csv(out / "gradebook.csv")}
    assert rows.keys() == expected.keys()
    found = []
    for key, row in rows.items():
        _, status, score = KINDS[expected[key]]
        fits = 0 < int(row["score"] or 0) < 100 if score == "some" else row["score"] == score
        if not fits or row["status"] != status:
            found.append(row)
    return found
