"""A plugin is registered with a real pluggy manager, and called through it."""

import textwrap

import pytest

from .conftest import ENTROPY, HEAD, entropy, is_right

RIGHT = f"return {ENTROPY}"
PLUGINS = {
    "class": f"""
        class Mine:
            def __init__(self): self.zero = 0
            @hookimpl
            def entropy(self, cov): {RIGHT} + self.zero
        """,
    "instance": f"""
        class Mine:
            def __init__(self, extra): self.extra = extra
            @hookimpl
            def entropy(this, cov): {RIGHT} + this.extra
        plugin = Mine(0)
        """,
    "own manager": f"""
        import pluggy
        class Mine:
            def __init__(self, extra): pass
            @hookimpl
            def entropy(self, cov): {RIGHT}
        manager = pluggy.PluginManager("ml_course")
        manager.register(Mine(0))
        """,
    "inherited": f"""
        class Base:
            @hookimpl
            def entropy(self, cov): {RIGHT} + self.extra()
            def extra(self): raise NotImplementedError
        class Mine(Base):
            def extra(self): return 0
        """,
    "overridden": f"""
        class Base:
            @hookimpl
            def entropy(self, cov): return 1
        class Mine(Base):
            def entropy(self, cov): {RIGHT}
        """,
    "static": f"""
        class Mine:
            def __init__(self, needed): pass
            @staticmethod
            @hookimpl
            def entropy(cov): {RIGHT}
        """,
    "wrapper": f"""
        @hookimpl
        def entropy(cov): {RIGHT} + 3
        @hookimpl(wrapper=True, specname="entropy")
        def less(): return (yield) - 1
        @hookimpl(wrapper=True, specname="entropy")
        def with_a_default(cov=None, by=2): return (yield) - by
        """,
    "old-style wrapper": f"""
        @hookimpl
        def entropy(cov): return 1 / 0
        @hookimpl(hookwrapper=True, specname="entropy")
        def rescue(cov): (yield).force_result({ENTROPY})
        """,
    "tryfirst": f"""
        @hookimpl(tryfirst=True, specname="entropy")
        def a(cov): {RIGHT}
        @hookimpl
        def entropy(cov): return 1
        """,
    "trylast, and None passes on": f"""
        @hookimpl(specname="entropy")
        def a(cov): {RIGHT}
        @hookimpl
        def entropy(cov): pass
        @hookimpl(trylast=True, specname="entropy")
        def z(cov): return 1
        """,
    "decorated": f"""
        import functools
        def logged(f):
            @functools.wraps(f)
            def call(*args, **kwargs): return f(*args, **kwargs)
            return call
        @hookimpl
        @logged
        def entropy(cov): {RIGHT}
        """,
    "another callable": f"""
        import functools
        def general(cov, extra): {RIGHT} + extra
        entropy = functools.partial(general, extra=0)
        """,
    "marked wins": entropy() + entropy("1", mark=""),
    "but not as a stub": "@hookimpl\ndef entropy(cov): raise NotImplementedError\n"
    + entropy(mark=""),
}


@pytest.mark.parametrize("name", PLUGINS)
def test_a_right_plugin(grade_files, name):
    assert is_right(grade_files(HEAD + textwrap.dedent(PLUGINS[name])))


def test_a_wrapper_in_another_file_is_applied_once(grade_files):
    wrapper = HEAD + "@hookimpl(wrapper=True, specname='entropy')\ndef w(): return (yield) - 1\n"
    files = {"a.py": "from b import *\n" + entropy("1"), "b.py": wrapper}
    assert is_right(grade_files(files))


def test_the_hook_is_called_by_a_manager_that_has_its_spec(grade_files):
    looks_up = """
        import inspect, pluggy
        def has_spec():
            callers = (each.frame.f_locals.get("self") for each in inspect.stack(0))
            hook = next(each for each in callers if isinstance(each, pluggy.HookCaller))
            (impl,) = hook.get_hookimpls()
            return hook.spec.argnames == ("cov",) and vars(impl.plugin) is globals()
        """
    assert is_right(grade_files(HEAD + textwrap.dedent(looks_up) + entropy("not has_spec()")))


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (entropy(mark=""), "no @hookimpl above entropy"),
        ("import pluggy\nhookimpl = pluggy.HookimplMarker('mine')\n" + entropy(), "project 'mine'"),
        (PLUGINS["marked wins"], "the marked one above is graded"),
    ],
)
def test_what_pluggy_would_miss_is_graded_with_a_note(grade_files, plugin, words):
    result = grade_files(HEAD + plugin)
    assert is_right(result)
    assert [words in notice.message for notice in result.notices] == [True]


METHOD = "\n    @hookimpl\n    def entropy(self, cov): return 1"


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        ("class A:\n    def __init__(self): 1 / 0" + METHOD, "Creating A() raised ZeroDivision"),
        ("class A:\n    def __init__(self): raise NotImplementedError" + METHOD, "Creating A()"),
        ("class A:\n    def __init__(self, k): pass" + METHOD, "missing 1 required"),
        ("import os\nclass A:\n    def __init__(self): os.abort()" + METHOD, "Creating A() failed"),
        ("class A:" + METHOD.replace("self, ", ""), "self"),
        (entropy(mark="@hookimpl(wrapper=True)\n"), "has no `yield`"),
        ("@hookimpl(wrapper=True)\ndef entropy(): return (yield)", "nothing for it to wrap"),
        (
            entropy(mark="@hookimpl(specname='entropi')\n").replace("def entropy", "def e"),
            "Did you",
        ),
    ],
    ids=range(8),
)
def test_a_faulty_hook_is_explained_and_costs_no_other(grade_files, plugin, words):
    other = "@hookimpl\ndef ridge_predict(X, w): return X @ w\n"
    right, faulty = grade_files(
        HEAD + other + plugin, ["ridge_predictions", "entropy_value"]
    ).checks
    assert right.status == "passed"
    assert words in faulty.message and not faulty.unwritten


@pytest.mark.parametrize("marks", ["@hookimpl\n@timed\n", "@timed\n@hookimpl\n"])
@pytest.mark.parametrize("wraps", ["", "    @functools.wraps(f)\n"])
def test_a_decorator_may_pass_on_positional_arguments_alone(grade_files, marks, wraps):
    timed = f"import functools\ndef timed(f):\n{wraps}    def g(*a): return f(*a)\n    return g\n"
    result = grade_files(HEAD + timed + entropy(mark=marks))
    assert is_right(result) and not result.notices
