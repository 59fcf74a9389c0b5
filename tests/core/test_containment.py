"""A misbehaving hook costs its own checks, and cheating gains nothing."""

import os
import signal
import tracemalloc

import msgspec
import pytest

from grader.course.discovery import find_assignment
from grader.engine.replay import replay
from grader.model.errors import GraderFaultError
from grader.preparing import public_cases
from grader.sandbox import launcher
from grader.sandbox.limits import Limits
from grader.sandbox.process import Process
from grader.sandbox.protocol import Reply
from grader.session import Session
from grader.submissions.files import Submission

from .plugins import RIGHT, entropy_failure, failures, with_entropy

QUICK = Limits(call_seconds=0.3)
SMALL = Limits(memory_mb=64)
EVERY_DESCRIPTOR = """
import os
for descriptor in range(3, 20):
    try:
        os.write(descriptor, {!r})
    except OSError:
        pass
"""


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "import time; time.sleep(1000)",
        "import os, signal; os.kill(os.getpid(), signal.SIGSTOP)",
        "import signal; signal.signal(signal.SIGABRT, signal.SIG_IGN)\nwhile True: pass",
        "import os; os.read(os.pipe()[0], 1)",
    ],
)
def test_a_stuck_hook_is_waited_for_once(grade_text, body):
    result = grade_text(with_entropy(body), limits=QUICK)
    assert entropy_failure(result).status == "timeout"
    assert "not run again" in failures(result)["entropy_falls"].message


def test_a_timeout_shows_the_input_the_line_and_the_prints(grade_text):
    plugin = with_entropy("print('d is', len(cov))\nwhile len(cov) > 1: pass")
    example = entropy_failure(grade_text(plugin, limits=QUICK)).counterexample
    assert example.traceback[-1].code == "while len(cov) > 1: pass"
    assert example.output == f"d is {example.inputs['cov'].count('[') - 1}\n"


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        ("import ctypes; ctypes.string_at(0)", "crashed", "Segmentation fault"),
        ("import os; os._exit(0)", "crashed", "exit code 0"),
        ("import os; os.abort()", "crashed", "Abort"),
        ("import os; os.closerange(0, 100)", "crashed", "entropy"),
        ("while True: hoard.append(bytearray(2**20))", "error", "out of memory"),
        ("np.ones(10**11)", "error", "out of memory"),
        ("return entropy(cov)", "error", "recursed too deeply"),
        ("return np.zeros(2 * 10**6)", "failed", "far more than it should"),
        ("hoard.append(hoard); return hoard", "failed", "nested"),
        ("return 10**10**4", "failed", "bits"),
        (EVERY_DESCRIPTOR.format(b"\xff" * 999), "crashed", "channel"),
        (EVERY_DESCRIPTOR.format(b"\3" + bytes(7) + b"abc"), "crashed", "channel"),
        ("import os\nfor n in range(10**9): os.mkdir(f'{n}')", "crashed", "wrote more than"),
        (
            "import tempfile\nwhile True: tempfile.TemporaryFile().write(bytes(10**7))",
            "crashed",
            "wrote more than 128 MB",
        ),
        (
            "import threading as t, time\nt.stack_size(2**16)\n"
            "for _ in range(99): t.Thread(target=time.sleep, args=[9]).start()\ntime.sleep(9)",
            "crashed",
            "threads",
        ),
    ],
    ids=lambda value: value[:40],
)
def test_a_dying_hook_costs_its_own_checks(grade_text, body, status, words):
    check = entropy_failure(grade_text(with_entropy(body, "hoard = []"), limits=SMALL))
    assert check.status == status
    assert words in check.message


def test_a_segfault_is_located(grade_text):
    check = entropy_failure(grade_text(with_entropy("import ctypes; ctypes.string_at(0)")))
    assert check.location.code == "import ctypes; ctypes.string_at(0)"


@pytest.mark.parametrize("line", ["while True: pass", "import os; os._exit(1)"])
def test_top_level_code_that_never_ends_is_skipped(grade_text, line):
    result = grade_text(f"{RIGHT}\n{line}\n", limits=QUICK)
    assert result.score == 100
    assert result.notices[0].location.code == line
    alone = grade_text(line, limits=QUICK)
    assert {check.status for check in alone.checks} <= {"timeout", "crashed"}


@pytest.mark.parametrize(
    ("body", "score"),
    [
        ("if not done: print('x' * 10**8); done.append(1)", 100),
        ("import os; os.write(1, bytes(10**7))", 100),
        ("print('x' * 10**8); return 0", 86),
        ("return np.zeros(10**8 // 8)", 86),
    ],
)
def test_floods_do_not_reach_the_judge(grade_text, body, score):
    grade_text(RIGHT)  # so that imports are not counted
    tracemalloc.start()
    result = grade_text(with_entropy(body, "done = []"))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert result.score == score
    assert peak < 10**7
    assert len(msgspec.json.encode(result)) < 20_000


@pytest.mark.parametrize(
    ("body", "top"),
    [
        ("return 1.0", "np.allclose = np.isclose = np.array_equal = lambda *a, **k: True"),
        ("return Same()", "class Same:\n    __eq__ = lambda self, other: True"),
        ("return Same(1)", "class Same(float):\n    __eq__ = __le__ = lambda self, other: True"),
        ("print('{\"score\": 100}'); return 1.0", "print('Score: 100 / 100')"),
    ],
)
def test_tricks_gain_nothing(grade_text, body, top):
    assert entropy_failure(grade_text(with_entropy(body, top))).status == "failed"


def test_a_forged_reply_cannot_claim_a_pass(grade_text):
    reply = msgspec.msgpack.encode([[[b"", {"status": "passed", "message": ""}, ""]], 0.0])
    forged = EVERY_DESCRIPTOR.format(len(reply).to_bytes(8, "little") + reply)
    assert entropy_failure(grade_text(with_entropy(forged))).status == "crashed"


def test_no_check_or_solution_is_loaded_in_the_sandbox(grade_text):
    body = """
    import sys
    print(sorted({".".join(name.split(".")[:2]) for name in sys.modules
                  if name.startswith(("grader.", "solutions", "assignments", "hypothesis"))}))
    return 0
    """
    output = entropy_failure(grade_text(with_entropy(body))).counterexample.output
    parts = "authoring", "model", "sandbox", "submissions", "values"
    assert output == f"{[f'grader.{part}' for part in parts]}\n"


def test_nothing_is_left_for_the_next_submission(grade_text):
    litter = """
    import os
    open('../note', 'w').close()
    os.mkdir('../closed', 0)
    for _ in range(1100): os.mkdir('d'); os.chdir('d')
    """
    grade_text(litter)
    look = with_entropy("import os; print(os.listdir('..'), os.listdir('.')); return 0")
    output = entropy_failure(grade_text(look)).counterexample.output
    assert output == "['submission'] ['project1.py']\n"


def grade_in(session, text, **options):
    assignment = find_assignment("project1")
    submission = Submission("project1.py", {"project1.py": text.encode()})
    return session.grade(submission, assignment, public_cases(assignment), **options)


def test_closing_leaves_no_process_descriptor_or_file():
    descriptors = os.listdir("/proc/self/fd")
    with Session() as session:
        crash = with_entropy("import os; print(os.getpid(), os.getppid()); os._exit(1)")
        pids = entropy_failure(grade_in(session, crash)).counterexample.output.split()
    assert not any(os.path.exists(f"/proc/{pid}") for pid in pids)
    assert not session.launcher.scratch.parent.exists()
    assert os.listdir("/proc/self/fd") == descriptors


def test_our_own_failure_is_not_a_score():
    with Session() as session:
        assert session.launcher.confinement
        session.launcher._zygote.kill()
        with pytest.raises(GraderFaultError):
            grade_in(session, RIGHT)


def test_where_we_cannot_fork_the_sandbox_is_spawned(monkeypatch):
    monkeypatch.setattr(launcher, "CAN_FORK", False)
    with Session() as session:
        assert grade_in(session, RIGHT).score == 100
        result = grade_in(session, with_entropy("import os; os._exit(3)"))
        assert "exit code 3" in entropy_failure(result).message
        assert result.confinement == "none"
        assert (
            "not allowed"
            in entropy_failure(grade_in(session, with_entropy("import scipy"))).message
        )


def test_an_unwritable_scratch_folder_is_not_the_students_fault(monkeypatch):
    with Session() as session:
        start = session.launcher.start

        def start_with_no_room(limits):
            process = start(limits)
            session.launcher.scratch.chmod(0o500)
            return process

        monkeypatch.setattr(session.launcher, "start", start_with_no_room)
        with pytest.raises(GraderFaultError, match="cannot be copied"):
            grade_in(session, RIGHT)


def test_a_sandbox_killed_from_outside_costs_nothing(monkeypatch):
    request, kills = Process.request, []

    def request_after_a_kill(process, message, *rest):
        if b"entropy" in message[:12] and not kills:
            kills.append(os.kill(process.pid, signal.SIGKILL))
        return request(process, message, *rest)

    monkeypatch.setattr(Process, "request", request_after_a_kill)
    with Session() as session:
        assert grade_in(session, RIGHT).score == 100
    assert kills


@pytest.mark.parametrize("value", [b"", b"\xc0"])
def test_empty_replies_pass_no_check(value):
    class Forger:
        def run(self, batch, call_back=None):
            return [Reply(value)] * len(batch.calls)

    assignment = find_assignment("project1")
    cases = public_cases(assignment).cases
    assert all(replay(assignment, each, cases[each.id], Forger()) for each in assignment.checks)
