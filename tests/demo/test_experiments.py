"""What each experiment finds with the reference solutions."""

import random
from functools import cache

import numpy as np
import pytest

from assignments.lab3_bandit.demo import draw_run
from grader.demo import Figure, Table
from grader.demo.pictures import save_figure
from tests.demo.helpers import IDS, reference_items, shown

items = cache(reference_items)


def tables(assignment_id):
    """Each as its columns of printed text, by heading."""
    return [
        dict(zip(item.columns, map(list, zip(*item.cells(), strict=True)), strict=True))
        for item in items(assignment_id)
        if isinstance(item, Table)
    ]


def figure(assignment_id, name):
    return next(i for i in items(assignment_id) if isinstance(i, Figure) and i.name == name)


def numbers(column):
    return np.array([float(cell.rstrip("%")) for cell in column])


def test_lab1_figures():
    by_degree, by_size, descent = tables("lab1")
    assert by_degree["degree"] == ["1", "3", "5", "9", "12"]
    assert by_degree["train MSE"] == ["0.157", "0.026", "0.024", "0.016", "0.003"]
    assert by_degree["test MSE"] == ["0.366", "0.009", "0.013", "1.368", "61.833"]
    assert by_size["points"] == ["15", "50", "200", "1000"]
    # This fit is so ill-conditioned that right solvers differ in the eighth digit.
    assert float(by_size["test MSE"][0]) == pytest.approx(97305.523, rel=1e-7)
    assert by_size["test MSE"][1:] == ["0.011", "0.003", "0.001"]
    last = descent["after"].index("2000 steps")
    assert [descent[name][last] for name in ("a", "b", "train MSE")] == ["-1.89", "0.84", "0.271"]


def test_lab2_figures():
    assert tables("lab2")[0]["accuracy"] == ["100.0%", "99.5%", "99.5%"]


def test_lab3_figures():
    (best,) = tables("lab3")
    assert dict(zip(best["strategy"], best["mean"], strict=True)) == {
        "step 0.02": "39.21",
        "step 0.1": "50.05",
        "step 0.5": "13.37",
        "step 2": "14.89",
        "UCB": "15.55",
        "a step chosen blindly": "29.38",
    }
    assert list(figure("lab3", "pulls").panels[0].values.values()) == [1036, 410, 1142, 412]


def test_lab3_draws_what_the_standard_library_would():
    plain, bulk = random.Random(0), np.random.RandomState([0])
    for _ in range(2):
        x0, noise = draw_run(bulk)
        np.testing.assert_allclose(x0, [plain.uniform(-5.12, 5.12) for _ in range(5)], atol=1e-12)
        np.testing.assert_allclose(noise.ravel(), [plain.gauss() for _ in range(15000)], atol=1e-12)


def test_lab4_figures():
    counts, tours = tables("lab4")
    assert counts["cities"] == ["5", "10", "14", "20"]
    assert counts["directed"][2] == "6,227,020,800"
    assert tours["length"] == ["7.659", "6.616", "37.889", "6.398"]


def test_project1_recovers_the_plane_and_active_picks_beat_random_ones():
    weights, _ = tables("project1")
    fitted = [float(weights[name][0]) for name in ("w1", "w2", "intercept")]
    assert fitted == pytest.approx([1.5, 1, 0.5], abs=0.1)
    active, chance = (line.xy[:, 1] for line in figure("project1", "entropy").panels[0].layers)
    assert len(active) == 51
    assert (np.diff(active) < 0).all()
    assert active[0] == pytest.approx(chance[0])
    assert (active[1:] < chance[1:]).all()


def test_project2_confusion_matrix_has_a_row_per_true_class():
    confusion = tables("project2")[-1]
    matrix = np.column_stack([numbers(confusion[f"called {k}"]) for k in range(3)])
    assert matrix.sum(axis=1).tolist() == [500, 350, 150]
    assert 850 < matrix.trace() < 1000


def test_project3_favours_kmeans_plus_plus_and_both_objectives_improve():
    careful, blind = numbers(tables("project3")[0]["mean at end"])
    assert careful < 0.9 * blind
    kmeans, em = (figure("project3", name).panels[0] for name in ("objective", "likelihood"))
    for falling in [line.xy[:, 1] for line in kmeans.layers] + [-em.layers[0].xy[:, 1]]:
        assert np.diff(falling).max() < 1e-9
        assert falling[-1] < falling[0] - 10


def test_project4_overfits_past_three_factors_and_the_prior_helps():
    errors = tables("project4")[0]
    weak, strong = (numbers(errors[f"held out, λ = {lam}"]) for lam in (0.5, 15))
    assert errors["d"][np.argmin(weak)] == "3"
    assert np.diff(numbers(errors["given, λ = 0.5"])).max() < 0
    assert strong[-1] < 0.7 * weak[-1]


@pytest.mark.parametrize("assignment_id", IDS)
def test_it_fits_eighty_columns_and_its_pictures_have_their_own_names(assignment_id):
    text = shown(*items(assignment_id))
    assert text.count("┤") > 3
    for item in items(assignment_id):
        if isinstance(item, Table):
            assert all(heading in text for heading in item.columns)
    assert shown(*items(assignment_id), width=30)
    names = [item.name for item in items(assignment_id) if isinstance(item, Figure)]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    ("assignment_id", "name"), [("project1", "plane"), ("project2", "regions"), ("lab3", "pulls")]
)
def test_each_kind_of_panel_reaches_the_picture(assignment_id, name, tmp_path):
    from matplotlib.image import imread

    save_figure(figure(assignment_id, name), tmp_path / "picture.png")
    pixels = imread(tmp_path / "picture.png")[..., :3] * 255
    for rgb in (0x00, 0x72, 0xB2), (0xE6, 0x9F, 0x00):
        assert (abs(pixels - rgb).max(axis=2) < 30).sum() > 50
