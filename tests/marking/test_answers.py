"""Declaring questions, and finding their answers in what students hand in."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.authoring import question
from grader.classroom.marking.rubric import authors_rubric
from grader.course.discovery import all_assignments, course_folder
from grader.course.question_list import declared_questions
from grader.model.errors import AuthorError
from grader.submissions.files import Submission
from grader.submissions.written.extracting import find_answers
from grader.submissions.written.places import PLACEHOLDER, answer_cells, answer_stub, has_place
from grader.tools.student.notebook import starter_notebook
from grader.tools.student.starting import starter_module

from .course import notebook, write_assignment

WHY = question("Why?", points=2)._replace(id="why", number=1)
HOW = question("And how?", points=2)._replace(id="how", number=2)


def answers(files, questions=(WHY, HOW)):
    contents = {name: text.encode() for name, text in files.items()}
    documents = {name: contents.pop(name) for name in files if name.endswith((".md", ".pdf"))}
    return find_answers(Submission("work", contents, documents=documents), questions)


def texts(files):
    return {id: [cell.text for cell in each.cells] for id, each in answers(files).items()}


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (answer_stub(WHY).replace(PLACEHOLDER, r"$\nu$ isn't 0."), r"$\nu$ isn't 0."),
        ('answer_why = """\r\n    One.\r\n    Two.\r\n"""', "One.\nTwo."),
        ("ANSWER_WHY: str = 'It isn't.'", "It isn't."),
        ('answer_why = (\n  "One "\n  "and two."\n)', "One and two."),
        ('def broken(:\nanswer_why = """Still here."""', "Still here."),
        ('answer_why = r"""Never closed.', "Never closed."),
        (f'answer_why = r"""\n{PLACEHOLDER}\nLeft in.\n"""', "Left in."),
    ],
)
def test_an_answer_in_a_python_file(written, meant):
    assert texts({"work.py": written}) == {"why": [meant], "how": []}


def test_an_answer_in_a_notebook_runs_to_the_next_question_with_its_plots():
    prompt, _ = answer_cells(WHY)
    cells = [f"{prompt}\nTyped below it.", "## My own heading", ("plot()", {"image/png": "AAAA"})]
    cells += [answer_cells(HOW)[0], "So.", "## Check everything", ('grader.check("a")',), "After."]
    files = {"work.ipynb": notebook("# Title", *cells)}
    assert texts(files) == {
        "why": ["Typed below it.", "## My own heading", "plot()"],
        "how": ["So."],
    }
    assert answers(files)["why"].cells[-1].outputs == [{"image/png": "AAAA"}]


def test_a_markdown_file_is_cut_at_its_headings_or_else_shown_whole():
    files = {"a.md": "Mine\r\n## Q2. Like so\r\nand so", "b.md": "1. Because", "c.pdf": "%PDF"}
    assert texts(files) == {"why": [], "how": ["Like so\nand so"]}
    found = answers(files)
    assert found["why"].documents == ["a.md", "b.md", "c.pdf"]
    assert found["how"].documents == ["b.md", "c.pdf"]


def test_a_digest_follows_the_answer_and_nothing_else():
    def digest(text, plot="AAAA", code="x = 1", asked=WHY, **documents):
        cells = (code,), answer_cells(WHY)[0], text, ("plot()", {"image/png": plot})
        return answers({"work.ipynb": notebook(*cells), **documents}, [asked])["why"].digest

    first = digest("So it is.")
    assert first == digest("So\nit is. ", code="x = 2", asked=WHY._replace(text="Reworded"))
    changed = (
        digest("So it is not."),
        digest("So it is.", "BBBB"),
        digest("So it is.", **{"a.pdf": ""}),
    )
    assert len({first, *changed}) == 4


@pytest.mark.parametrize(
    "assignment", [*filter(declared_questions, all_assignments())], ids=lambda each: each.id
)
def test_our_questions_count_for_nothing_and_start_blank(assignment):
    questions = declared_questions(assignment)
    assert not any(each.worth for each in questions)
    for name, text in (
        ("a.py", starter_module(assignment)),
        ("a.ipynb", starter_notebook(assignment)),
    ):
        assert not any(each.cells for each in answers({name: text}, questions).values())
        filled = answers({name: text.replace(PLACEHOLDER, "Mine.")}, questions).values()
        assert [[cell.text for cell in each.cells] for each in filled] == [["Mine."]] * len(filled)
    rubric = authors_rubric(assignment)
    for each in questions:
        assert has_place(each, starter_module(assignment))
        assert sum(item.points for item in rubric if item.question == each.id) == each.points


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("assignments/a/questions.py", 'more = question("More?", points=0)', "optional=True"),
        ("assignments/a/questions.py", 'doubles = question("More?", points=1)', "and a check"),
        ("assignments/a/rubric.toml", "", "Students would get"),
        ("solutions/a/rubric.toml", '[whyy]\n"Right" = 1', "the questions are: why, aside"),
        ("solutions/a/rubric.toml", '"Right" = "one"', "each line is"),
        ("solutions/a/rubric.toml", '"Right" = nan', "more than its whole question"),
    ],
)
def test_an_authors_slip_is_named(tmp_path, file, text, message):
    write_assignment(tmp_path, "a")
    with (tmp_path / file).open("a") as stream:
        stream.write(text)
    with pytest.raises(AuthorError, match=message):
        authors_rubric(course_folder(tmp_path)[0])


PIECES = [
    "answer_why",
    "=",
    '"""',
    "'",
    '"',
    "\\",
    "\n",
    " ",
    "(",
    "r",
    "### Question 1",
    "**Q2",
    "x",
]


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join))
def test_any_text_gives_an_answer_to_each_question(text):
    found = answers(
        {"a.py": text, "b.md": text, "c.ipynb": notebook(text, (text,)), "d.ipynb": text}
    )
    assert list(found) == ["why", "how"]
