import shutil

import pytest

from grader.classroom.pages.class_page import ROWS_AT_ONCE, index_page
from grader.classroom.pages.feedback import feedback_page
from grader.classroom.pages.summary import ClassSummary
from grader.classroom.similarity import SimilarPair, fingerprint
from grader.classroom.similarity.fingerprints import hashes_in
from grader.classroom.similarity.passages import Passage, PassageLine, side_by_side
from grader.classroom.term.reporting import total_term
from grader.model.doubts import Doubt, Topic
from grader.model.record import Adjustment, Lateness
from grader.model.result import Counterexample, Frame, Notice
from grader.submissions.files import Submission
from tests.classroom.classes import write_files
from tests.marking.test_term import ONE, graded
from tests.pages.browser import Browser
from tests.pages.records import failed, record, summary_of, ungraded

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no chromium on PATH")

HOSTILE = "\"'></title></pre></script><img src=x onerror=alert(1)><i id=in>{{7*7}}&lt;" + "w" * 80
NAMES = "#students tbody td:first-child"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    started = Browser(CHROMIUM, tmp_path_factory.mktemp("profile"))
    yield started
    started.close()


@pytest.fixture
def show(browser, tmp_path):
    def open_page(text, **options):
        (tmp_path / "page.html").write_text(text, "utf-8")
        browser.open(tmp_path / "page.html", **options)
        assert browser.complaints() == []

    return open_page


def small_class():
    swapped = failed("fit", diagnosis="Swapped.")
    return summary_of(
        [
            record("Ånon 10", swapped, lateness=Lateness(10, 0)),
            ungraded("Absent", "missing"),
            record("anon 9", lateness=Lateness(2, 0)),
            record("Blank", swapped, failed("update"), score=9.5),
        ]
    )


def test_sorting_by_keyboard(browser, show):
    show(index_page(small_class(), []))
    for column, expected in [
        (2, ["Blank", "Ånon 10", "anon 9", "Absent"]),
        (2, ["anon 9", "Ånon 10", "Blank", "Absent"]),
        (1, ["Absent", "anon 9", "Ånon 10", "Blank"]),
        (1, ["Blank", "Ånon 10", "anon 9", "Absent"]),
        (4, ["anon 9", "Ånon 10", "Absent", "Blank"]),
    ]:
        browser.activate(f"#students th:nth-child({column}) button")
        assert browser.texts(NAMES) == expected
    assert browser.texts("[aria-sort=ascending]") == ["Days late"]


def test_searching(browser, show):
    show(index_page(small_class(), []))
    for words, expected in [
        ("ANON", ["Ånon 10", "anon 9"]),
        ("fit anon", ["Ånon 10"]),
        ("missing", ["Absent"]),
        (".*", []),
    ]:
        browser.search(words)
        assert browser.texts(NAMES) == expected
        assert browser.texts("#count") == [f"{len(expected)} of 4"]


def test_each_count_leads_to_its_students(browser, show):
    show(index_page(small_class(), [SimilarPair("anon 9", "Blank", 0.8, 0)]))
    for place, expected in [
        ("#mistakes", ["Ånon 10", "Blank"]),
        ("#checks", ["Ånon 10", "Blank"]),
        ("#similar", ["anon 9", "Blank"]),
        (".figures", ["Absent"]),
    ]:
        browser.activate(f"{place} button")
        assert browser.texts(NAMES) == expected
    browser.press_enter()  # the focus has moved to "Show everyone"
    assert len(browser.texts(NAMES)) == 4


def test_names_are_found_as_people_type_them(browser, show):
    names = ["Łukasz Wróbel", "Aoife O’Neill", "Søren Groß", "Ann-Marie İnce"]
    summary = ClassSummary()
    for number, name in enumerate(names):
        summary.add(record(name), None, [f"login{number}", f"mail{number}@example.edu"])
    show(index_page(summary, []))
    typed = ["lukasz wrobel", "o'neill", "soren gross", "ann marie ince"]
    typed += ["LOGIN0", "oneill", "mail2@example.edu", "Ann-Marie"]
    for words, name in zip(typed, names * 2, strict=True):
        browser.search(words)
        assert browser.texts(NAMES) == [name]


def test_so_they_are_on_the_terms_page(browser, tmp_path):
    graded(tmp_path / "a", {"ann": 50, "bo": 50})
    roster = "name,username\nŁukasz Lee,ann\nBo O’Neill,bo\n"
    write_files(tmp_path, {"term.toml": f'roster = "r.csv"\n{ONE}', "r.csv": roster})
    total_term(tmp_path / "term.toml", tmp_path / "out")
    browser.open(tmp_path / "out/index.html")
    for words, name in ("lukasz", "Łukasz Lee"), ("o'neill", "Bo O’Neill"):
        browser.search(words)
        assert browser.texts("tbody tr:not([hidden]) th") == [name]


def test_the_late_and_those_who_need_you(browser, show):
    summary = small_class()
    summary.doubt("Blank", [Doubt(Topic.UPLOAD, "Lowers a grade.")])
    summary.doubt("anon 9", [Doubt(Topic.TIME, "No time.")])
    show(index_page(summary, []))
    assert browser.texts("#needs li p") == ["Lowers a grade.", "No time."]
    for control, expected in [
        ("[value=late]", ["Ånon 10", "anon 9"]),
        ("[value=needs]", ["anon 9"]),
        ("[value=late]", ["anon 9", "Blank"]),
        ("#needs button", ["Blank"]),
    ]:
        browser.click(control)
        assert browser.texts(NAMES) == expected


def test_sorting_by_a_check(browser, show):
    partly = record("partly", failed("update", score=12.5))
    records = [record("all"), ungraded("none", "missing"), partly, record("no", failed("update"))]
    show(index_page(summary_of(records), []))
    browser.choose("#check", "update")
    assert browser.texts(NAMES) == ["no", "partly", "all", "none"]
    assert browser.texts("td.check") == ["0", "12.5", "25", ""]
    browser.activate("th.check button")
    assert browser.texts(NAMES) == ["all", "partly", "no", "none"]


def test_back_from_a_feedback_page_keeps_the_view(browser, show, tmp_path):
    write_files(tmp_path, {"feedback/Blank.html": feedback_page(record("Blank"))})
    show(index_page(small_class(), []))
    browser.activate("#mistakes button")
    browser.search("graded")
    browser.activate("#students th:nth-child(2) button")
    browser.follow(f"{NAMES} a")
    assert browser.texts("h1") == ["Blank"]
    browser.back()
    assert browser.texts(NAMES) == ["Blank", "Ånon 10"]
    assert browser.value("search.value") == "graded"
    assert browser.value("filter.innerText").startswith("fit: Swapped.")


def test_scores_out_of_different_maxima(browser, show):
    records = [record("plugin", score=60), record("script", score=45, max_score=50)]
    show(index_page(summary_of(records), []))
    browser.activate("#students th:nth-child(2) button")
    assert browser.texts("#students td:nth-child(2)") == ["60 / 100", "45 / 50"]
    assert browser.texts(".figures dd") == ["2", "75%", "75%"]


def test_printing_loses_no_column_and_no_row(browser, show):
    show(index_page(summary_of(record(f"s{n}") for n in range(ROWS_AT_ONCE + 1)), []), width=680)
    browser.choose("#check", "fit")
    browser.send("Emulation.setEmulatedMedia", media="print")
    browser.value("dispatchEvent(new Event('beforeprint'))")
    assert len(browser.texts(NAMES)) == ROWS_AT_ONCE + 1
    boxes = browser.value("headings.map(each => each.getBoundingClientRect().toJSON())")
    assert all(box["width"] > 50 and box["right"] <= 680 for box in boxes)


def test_a_function_stands_beside_its_twin(browser, show):
    short = "def short(a, b):\n    return [x * y - 1 for x, y in zip(a, b) if x > y]\n"
    long = short.replace("short", "long").replace("return", "c =") + "    return sum(c) / max(a)\n"
    sources = short + long, long + short
    works = [Submission("a.py", {"a.py": text.encode()}) for text in sources]
    inner = Submission("a.py", {"a.py": short.partition("return")[2].encode()})
    passages = side_by_side(*works, hashes_in(fingerprint(inner)), "")
    show(index_page(small_class(), [SimilarPair("anon 9", "Blank", 1, 0, passages)]), width=700)
    browser.click("#similar summary")
    assert browser.texts(".code pre > :first-child") == [
        f"def {name}(a, b):" for name in ("short", "short", "long", "long")
    ]
    left, right, *_ = browser.value(
        "[...document.querySelectorAll('.code')].map(e => e.getBoundingClientRect().toJSON())"
    )
    assert left["top"] == right["top"]
    assert left["right"] < right["left"]


def test_a_large_class_shows_a_part_but_sorts_and_searches_all(browser, show):
    show(index_page(summary_of(record(f"s{n}", score=n / 20) for n in range(1500)), []))
    assert len(browser.texts(NAMES)) == ROWS_AT_ONCE
    browser.activate("#more")
    assert len(browser.texts(NAMES)) == 2 * ROWS_AT_ONCE
    for _ in range(2):
        browser.activate("#students th:nth-child(2) button")
    assert browser.texts(NAMES)[0] == "s1499"
    browser.search("s1234")
    assert browser.value(f"document.querySelector({NAMES!r}).innerText") == "s1234"


def hostile_record(student):
    place = Frame(HOSTILE, 1, None, HOSTILE, HOSTILE)
    example = Counterexample(HOSTILE, {"X": HOSTILE}, HOSTILE, HOSTILE, [place], HOSTILE, HOSTILE)
    return record(
        student,
        failed("fit", message=HOSTILE, counterexample=example, location=place, status="error"),
        failed("select", suspect=place, when=HOSTILE, behaviour="other"),
        failed("update", diagnosis=f"`{HOSTILE}`"),
        name=HOSTILE,
        submission=HOSTILE,
        adjustments=[Adjustment(1, HOSTILE)],
        notices=[Notice(f"{HOSTILE}.", place)],
    )


def hostile_index():
    passage = Passage(HOSTILE, [PassageLine(1, HOSTILE, True), PassageLine(2, HOSTILE, False)], 0)
    records = [hostile_record(HOSTILE), hostile_record("b"), ungraded("c", "fault", reason=HOSTILE)]
    summary = summary_of(records)
    summary.doubt(HOSTILE, [Doubt(Topic.WORK, HOSTILE)])
    summary.add(record("d"), None, [HOSTILE])
    return index_page(summary, [SimilarPair(HOSTILE, "b", 1, 0, [(passage, passage)])])


@pytest.mark.parametrize("page", [hostile_index, lambda: feedback_page(hostile_record("a"))])
def test_hostile_text_stays_text_and_fits_a_phone(browser, show, page):
    show(page(), width=360)
    browser.value("document.querySelectorAll('details').forEach(e => e.open = true)")
    browser.value("document.querySelectorAll('[data-show]').forEach(e => e.click())")
    assert browser.texts("img, i, [onerror]") == []
    assert HOSTILE in browser.texts("h1, td a")
    assert HOSTILE in browser.texts("pre")
    assert browser.value("document.documentElement.scrollWidth <= innerWidth")
    assert browser.complaints() == []


@pytest.mark.parametrize("page", [hostile_index, lambda: feedback_page(record("a"))])
def test_the_policy_would_stop_markup_that_got_in(browser, tmp_path, page):
    (tmp_path / "other.js").write_text("window.ran = true")
    markup = "<script>window.ran = true</script><script src=other.js></script><main>"
    (tmp_path / "page.html").write_text(page().replace("<main>", markup), "utf-8")
    browser.open(tmp_path / "page.html")
    assert browser.value("window.ran") is None
    assert len(browser.complaints()) == 2


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_of_text_can_be_read_on_every_background(browser, show, scheme):
    show(feedback_page(record("a")), scheme=scheme)

    def luminance(name):
        code = browser.value(f"getComputedStyle(document.body).getPropertyValue('--{name}')")
        digits = code[1:] if len(code) == 7 else "".join(2 * digit for digit in code[1:])
        red, green, blue = (((n / 255 + 0.055) / 1.055) ** 2.4 for n in bytes.fromhex(digits))
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    backgrounds = [luminance(name) for name in ("page", "panel", "tint", "mark")]
    assert (backgrounds[0] > 0.5) == (scheme == "light")
    for text in map(luminance, ["text", "muted", "accent", "good", "bad", "warn"]):
        assert all(max(text / each, each / text) >= 4.5 for each in backgrounds)
