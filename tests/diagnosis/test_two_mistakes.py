"""Known mistakes are named though another hides them, and only beside examples that show them."""

from grader.report import plain as plain_text

MEAN = "return mean, variance", "return x[1:].mean(), variance"
VARIANCE = "np.mean((x - mean) ** 2)", "np.var(x, ddof=1)"
COLUMN = "return X @ w", "return X[:, 1:] @ w[1:]"


def test_one_in_each_part(plain):
    (check,) = plain.failed(MEAN, VARIANCE).values()
    text = plain_text.explanation(check, 10_000)
    assert "The mean lacks a row." in text and "The variance is unbiased." in text


def test_a_factor_on_top_of_a_known_one(plain):
    (check,) = plain.failed(COLUMN, ("return errors", "return errors / 4")).values()
    assert check.diagnosis.startswith("You ignore the first column.")
    assert "multiplied by 0.25" in check.diagnosis


def test_the_example_beside_a_diagnosis_is_one_that_it_predicts(plain):
    smallest = min(len(case.values()["x"]) for case in plain.case_set.cases["moment_values"])
    other = "x.sum() / len(x)", f"x.sum() / len(x) + (len(x) == {smallest})"
    (check,) = plain.failed(VARIANCE, other).values()
    assert check.diagnosis == "The variance is unbiased."
    assert "variance" in check.message and check.counterexample.inputs["x"].count(",") >= smallest
