"""Top-level code that is slow, greedy or broken costs nothing, unless a hook needs it."""

import ast
import contextlib
import random
import textwrap

import pytest

from grader.sandbox.limits import Limits
from grader.sandbox.process import Process, StoppedError
from grader.submissions.plugin import loading
from grader.submissions.plugin.inside.needs import Needs
from grader.submissions.plugin.inside.syntax import statements_of
from grader.submissions.plugin.load_messages import Load, Loaded, Need, Signature, Source, step_of
from grader.submissions.plugin.loading import Loading

from .conftest import HEAD, entropy, is_right, notebook

QUICK = Limits(call_seconds=0.4, memory_mb=128)


@pytest.mark.parametrize(
    "program",
    [
        """
        table = list(range(3))  # SURE
        table.append(f())  # SURE
        table[0] += 1  # SURE
        random.shuffle(table)  # MAYBE
        other = same(table)  # MAYBE
        other.clear()  # MAYBE
        result = train(RATE)  # NONE
        for i in range(9): print(result)  # NONE
        RATE = 0.1  # ALWAYS
        def hook(): return table, RATE  # ALWAYS
        """,
        """
        x = load()  # MAYBE
        i = count()  # NONE
        def hook(x): return [i for i in x], helper()  # ALWAYS
        def helper(): return weights  # ALWAYS
        def init(): global weights; weights = size * [0]  # ALWAYS
        size = measure()  # SURE
        init()  # SURE
        hook = hook(x)  # MAYBE
        """,
        """
        import time, numpy as np  # ALWAYS
        def hook(): return np.load("w.npy"), time.time()  # ALWAYS
        w = fit()  # MAYBE
        done = np.save("w.npy", w)  # MAYBE
        np.seterr(all="ignore")  # MAYBE
        time.sleep(9)  # NONE
        s = np.linalg.svd(big)  # NONE
        globals().update(f())  # MAYBE
        """,
        """
        import numpy as np  # ALWAYS
        a = np.random.rand()  # MAYBE
        data = first()  # SURE
        answer = mean(data) + np.random.rand()  # SURE
        b = slow()  # NONE
        """,
        """
        cache = dict()  # SURE
        def hook(x): cache[x] = 1  # ALWAYS
        while True: hook(1)  # MAYBE
        class Mine:  # ALWAYS
            @hookimpl(specname="hook")
            def other(self): return scale
        scale = f()  # SURE
        plugin = Mine(g())  # SURE
        """,
    ],
    ids=["mutation", "scopes", "libraries", "variable", "caches and classes"],
)
def test_what_the_hooks_need(program):
    text = textwrap.dedent(program)
    statements = statements_of(ast.parse(text).body, Source("a.py", text), 1)
    needs = Needs(statements, {"hook": Signature([]), "answer": Signature([], "variable")}, ["a"])
    lines = [text.split("\n")[each.node.lineno - 1] for each in statements]
    codes = [line.partition("  # ")[0] for line in lines]
    assert [f"{c}  # {needs.of(s).name}" for c, s in zip(codes, statements, strict=True)] == lines


LINES = """
    {a} = list({b})
    {a} = same({b})
    {a} = {b}
    {a}.append(len({b}))
    {a} += [len({b})]
    {a}[:0] = [7]
    n = {a}.append(n)
    n = len({a}) + 1
    {a} = [len({b})] * 2 + [n]
    {a} = [len({a}) for {a} in [{b}]]
    grow({a})
    for each in {a}, {b}: grow(each)
    box = dict(kept={a})
    box["kept"].append(3)
    def act(): global {a}; {a} = [len({b})]
    def act(): {a}.append(5)
    def act(kept={a}): kept.append(6)
    def act(): return {a}
    act = lambda: grow({a})
    act()
    (act() or []).append(8)
    later = act
    later()
    class Box: kept = {a}
    Box.kept.append(9)
    if len({a}) % 2: {b} = [n]
""".strip().split("\n    ")
START = """
a = []; b = [1]; c = [2]; d = [3]
n = 0; box = dict(kept=[]); act = list; later = list
class Box: kept = []
def same(x): return x
def grow(x): x.append(len(x))
def hook(): return a
"""


def test_leaving_out_what_is_not_needed_changes_no_answer(count=300):
    left_out = 0
    for seed in range(count):
        chance = random.Random(seed)
        lines = [
            chance.choice(LINES).format(a=chance.choice("abcd"), b=chance.choice("abcd"))
            for _ in range(9)
        ]
        text = START + "\n".join(lines)
        statements = statements_of(ast.parse(text).body, Source("a.py", text), 1)
        needs = Needs(statements, {"hook": Signature([])}, ["a.py"])
        needed = [each.node for each in statements if needs.of(each)]
        whole, part = {}, {}
        exec(text, whole)
        for node in needed:
            with contextlib.suppress(NameError):
                exec(compile(ast.Module([node], []), "a.py", "exec"), part)
        assert part["hook"]() == whole["hook"](), text
        left_out += len(statements) - len(needed)
    assert left_out > count


class PretendSandbox:
    """Runs statements, each a need and its seconds, on a clock of its own."""

    def __init__(self, statements):
        self.statements, self.clock, self.ran = dict(enumerate(statements, start=1)), 0.0, []
        request = Load("a", {}, [], {"hook": Signature([])}, 0, call_seconds=2)
        self.loading = Loading(request, self.start, self.ask, lambda stopped: False)

    def start(self, request):
        self.request, self.ran = request, []

    def ask(self, patience):
        started, least = self.clock, self.request.least_need
        for number, (need, seconds) in self.statements.items():
            if number in self.request.skipped or need < (least or 0):
                continue
            step = step_of(number, Need.ALWAYS if least is None else need)
            for tick in range(round(seconds * 10)):
                self.clock += 0.1
                in_time = tick <= 20 and self.clock - started <= patience.seconds
                if not (patience.goes_on(step, tick / 10, 0.1) and in_time):
                    stopped = StoppedError.__new__(StoppedError)
                    vars(stopped).update(step=step, status="timeout", reason="took too long")
                    raise stopped
            self.ran.append(number)
        return Loaded({}, [], {}, {})


@pytest.mark.parametrize("seconds", [0.1, 0.5, 1e3])
@pytest.mark.parametrize("needs", [[Need.NONE], [Need.MAYBE], [Need.NONE, Need.MAYBE]])
def test_any_number_of_slow_statements_is_waited_for_briefly_and_once(needs, seconds):
    slow = [(need, seconds) for need in needs * 200]
    sandbox = PretendSandbox([(Need.SURE, 1.5), *slow, (Need.SURE, 1)])
    assert sandbox.loading.load().unusable == {}
    assert {1, len(slow) + 2} <= set(sandbox.ran) and sandbox.clock < 17
    first = sandbox.clock
    sandbox.loading.load()
    assert sandbox.clock - first < 2.6


def test_needed_statements_get_their_full_time_and_no_more():
    sandbox = PretendSandbox([(Need.MAYBE, 1.5), (Need.NONE, 9), *[(Need.SURE, 1.9)] * 3])
    sandbox.loading.load()
    assert sandbox.ran == [1, 3, 4, 5]
    sandbox = PretendSandbox([*[(Need.ALWAYS, 9)] * 200])
    assert "hook" in sandbox.loading.load().unusable and sandbox.clock < 12


def test_slow_cells_cost_nothing_and_are_not_waited_for_after_a_crash(grade_files, monkeypatch):
    slow = ["import time", *["while True: pass", "time.sleep(99)", "sum(range(10**12))"] * 10]
    crashing = "@hookimpl\ndef ridge_predict(X, w):\n    import os; os.abort()"
    cells = [HEAD + "log = [1]", *slow, "log.pop()", crashing, entropy("len(log)")]
    timeouts, stopped = [], Process._stopped

    def note(process):
        error = stopped(process)
        timeouts.append(error.status == "timeout")
        return error

    monkeypatch.setattr(Process, "_stopped", note)
    only = ["ridge_predictions", "entropy_value"]
    result = grade_files({"a.ipynb": notebook(*cells)}, only, limits=QUICK)
    assert [check.status for check in result.checks] == ["crashed", "passed"]
    assert timeouts == sorted(timeouts, reverse=True)
    assert [notice.message[:35] for notice in result.notices] == [
        "This line and 29 more were skipped."
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "big = []\nwhile True: big.append(bytearray(10**6))",
        "".join(f"big{n} = np.zeros(2**21)\n" for n in range(30)),
        "big = np.zeros(10**12)\n" * 3,
        "import os\n" + "os._exit(1)\n" * 3,
    ],
    ids=["a loop", "many arrays", "too large", "exits"],
)
def test_greedy_code_leaves_the_hooks_their_memory(grade_files, lines):
    plugin = f"{HEAD}{lines}\nk = np.zeros(9)\n" + entropy("k[0] + np.zeros(80 * 2**17)[0]")
    result = grade_files(plugin, limits=QUICK._replace(call_seconds=2))
    assert is_right(result) and len(result.notices) == 1


def test_a_hook_that_needs_endless_code_is_told_so(grade_files):
    result = grade_files(HEAD + "k = sum(iter(int, 1))\n" + entropy("k"), limits=QUICK)
    assert "needs `k`" in result.checks[0].message and "running" in result.checks[0].message


def test_a_helpers_bad_statements_are_only_skipped(grade_files):
    helper = "import seaborn\nwhile True: pass\nT = [1]\nT.pop()\ndef size(): return len(T)\n"
    files = {"tools.py": helper, "a.py": HEAD + "from tools import *\n" + entropy("size()")}
    assert is_right(grade_files(files, limits=QUICK))
    files = {
        "tools.py": "def size(:\n  1",
        "a.py": HEAD + "import tools\n" + entropy("tools.size()"),
    }
    assert str(grade_files(files).checks[0].location) == "tools.py, line 1"


@pytest.mark.parametrize("code", ["work/a.py", "work/src/a.py"])
def test_a_data_file_beside_the_code(grade_files, code):
    assert is_right(grade_files({code: HEAD + entropy("np.loadtxt('k.csv')"), "work/k.csv": "0"}))


def test_a_coding_line(grade_files):
    text = "# -*- coding: latin-1 -*-\ngröße = 0\n" + HEAD + entropy("größe")
    assert is_right(grade_files({"a.py": text.encode("latin-1")}))


@pytest.mark.parametrize(
    ("top", "draw"),
    [
        ("", "np.random.default_rng().random()"),
        ("import random, time", "random.Random().random() + random.Random(time.time()).random()"),
        ("rng = np.random.default_rng()", "rng.random() + np.random.rand()"),
        (
            "import random; a = np.random.RandomState(); b = random.Random()",
            "a.randn() + b.random()",
        ),
    ],
)
def test_chance_repeats_whatever_ran_before(grade_files, top, draw):
    def drawn(before, only):
        other = f"@hookimpl\ndef ridge_predict(X, w):\n    {draw}; {before}; return X @ w\n"
        result = grade_files(f"{HEAD}{top}\n{other}" + entropy(f"1 + abs({draw})"), only)
        return result.checks[-1].counterexample.actual

    both = ["ridge_predictions", "entropy_value"]
    assert drawn("1", both[1:]) == drawn("1", both) == drawn("import os; os.abort()", both)


def test_a_tick_during_the_loaders_own_work_ends_nothing():
    """Not even once the statements that no hook needs have had all their time."""
    request = Load("a", {}, [], {}, 0, call_seconds=2, least_need=Need.MAYBE)
    wait = loading._Wait(request, dict.fromkeys(Need, 0.0) | {Need.NONE: 2.1}, set())
    assert wait.goes_on(0, 0.0, 0.1)
