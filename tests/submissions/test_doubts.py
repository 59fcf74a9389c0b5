"""Where a low score may not be the student's fault, and bounds on a plugin that stalls."""

import pytest

from grader.course.discovery import find_assignment
from grader.course.starter import starter
from grader.model.errors import GraderFaultError, SubmissionError
from grader.sandbox.limits import Limits
from grader.sandbox.protocol import Batch
from grader.sandbox.sandbox import Sandbox
from grader.submissions.files import Submission
from grader.submissions.plugin.request import load_request
from grader.submissions.plugin.sandboxed import SandboxedPlugin, plugin_runtime
from grader.submissions.script.finding import find_script, rival_scripts
from tests.submissions.conftest import HEAD, entropy, is_right, notebook

SCRIPT = "import sys\nopen('wRR_' + sys.argv[1], 'w').write({!r})\n"


def plugin_of(session, text, limits):
    assignment = find_assignment("project1")
    launcher = session.launchers.get(plugin_runtime(assignment))
    return SandboxedPlugin(
        Submission("a.py", {"a.py": text.encode()}), assignment, launcher, limits
    )


def test_an_error_in_our_code_is_a_doubt_and_excuses_nobody(grade_files):
    breaks_us = "import sys\nsys.modules['grader.sandbox.calls'].perf_counter = None\n"
    result = grade_files(HEAD + breaks_us + entropy())
    assert result.score == 0
    assert "the grader's own code" in result.checks[0].message
    assert [notice.doubtful for notice in result.notices] == [True]


def test_a_loader_that_fails_on_the_starter_too_gives_no_score(session, monkeypatch):
    def misspelt(*arguments):
        request = load_request(*arguments)
        request.hooks["not a name"] = request.hooks["entropy"]
        return request

    monkeypatch.setattr("grader.submissions.plugin.sandboxed.load_request", misspelt)
    with pytest.raises(GraderFaultError, match="cannot load plugins: SyntaxError"):
        plugin_of(session, HEAD + entropy(), Limits())


def test_a_plugin_is_not_loaded_again_past_its_total(session, monkeypatch):
    plugin = plugin_of(session, HEAD + entropy(), Limits())
    plugin.close()
    plugin.loading.seconds = 8
    monkeypatch.setattr(Sandbox, "seconds", 25)
    plugin.allow(5)
    (reply,) = plugin.run(Batch(find_assignment("project1").hooks["entropy"].target, [b""]))
    assert reply.problem.status == "timeout"
    assert not plugin.sandbox.is_running


def test_a_notebook_may_await_at_the_top_level(grade_files):
    cell = "import asyncio\nasync def zero():\n    await asyncio.sleep(0.001)\n    return 0\n"
    cells = notebook(HEAD + cell, "ZERO = await zero()", entropy("ZERO"))
    assert is_right(grade_files({"project1.ipynb": cells}))


@pytest.mark.parametrize(
    ("other", "text", "rivals"),
    [("final.py", "new", ["final.py"]), ("final.py", "same", []), ("old.py", "new", [])],
)
def test_another_version_beside_the_script_is_noticed(other, text, rivals):
    files = {"hw1_regression.py": SCRIPT.format("same"), other: SCRIPT.format(text)}
    submission = Submission("work", {name: code.encode() for name, code in files.items()})
    assignment = find_assignment("project1")
    assert rival_scripts(submission, assignment, find_script(submission, assignment)) == rivals


def test_a_repositorys_other_files_do_not_make_it_other_work(grade_files):
    other = {"project2.py": starter(find_assignment("project2"))}
    assert grade_files(other | {"project1.py": "# to do"}).checks[0].unwritten
    with pytest.raises(SubmissionError, match="is not UTF-8 text"):
        grade_files(other | {"project1.py": bytes(range(128, 255))})
