"""Comparing a class with an earlier term, and with known solutions."""

import random

import pytest

from grader.model.errors import UsageError
from tests.classroom.classes import write_files
from tests.classroom.office import Office
from tests.similarity import corpus, disguises

WRITTEN = [f"{text}\n# worth 100\n" for text in corpus.written("tuning.txt").values()]


def test_an_earlier_term_and_public_solutions(tmp_path, monkeypatch):
    old, public, *others = sorted(WRITTEN, key=len, reverse=True)
    earlier = Office(tmp_path / "2026", monkeypatch)
    write_files(earlier.folder, {"in/ann.py": old, "in/bo.py": others[0], "in/cy.py": others[0]})
    earlier.grade("in")
    now = Office(tmp_path / "2027", monkeypatch)
    renamed = disguises.renamed(old, random.Random(0)) + "\n# worth 100\n"
    work = {"in/ann.py": others[1], "in/di.py": renamed, "in/ed.py": public, "in/flo.py": others[2]}
    write_files(now.folder, work | {"known/blog/main.py": public, "known/notes.txt": "No code."})
    scores = now.grade("in")
    assert now.report.pairs == []
    assert now.grade(policy='compare_with = ["../2026/out", "known"]') == scores
    assert {frozenset(pair[:2]) for pair in now.report.pairs} == {
        frozenset(["di", "../2026/out/ann"]),
        frozenset(["ed", "known/blog"]),
    }
    assert all(pair.passages for pair in now.report.pairs)
    assert "../2026/out/ann" in (now.out / "index.html").read_text("utf-8")
    for name, message in ("nowhere", "there is no code"), ("out", "with itself"):
        with pytest.raises(UsageError, match=message):
            now.grade(policy=f'compare_with = ["{name}"]')
