from grader.authoring import cases, check, expect_close


def scores(draw, spread=1):
    z = spread * draw.normal(draw.size(2, 8))
    return {"z": z, "p": draw.reference.softmax(z), "label": draw.size(0, len(z) - 1)}


MILD = cases(scores, 4, small=True) + cases(scores, 12)


@check("softmax", points=60, on=MILD + cases(scores, 8, large=True, spread=5000))
def probabilities(student, reference, z):
    """softmax gives the right probabilities, even for huge scores."""
    expected = reference.softmax(z)
    expect_close(student.softmax(z), expected, "the probabilities")


@check("cross_entropy", points=40, on=MILD)
def loss(student, reference, p, label):
    """cross_entropy is the surprise at the true class."""
    expected = reference.cross_entropy(p, label)
    expect_close(student.cross_entropy(p, label), expected, "the loss")
