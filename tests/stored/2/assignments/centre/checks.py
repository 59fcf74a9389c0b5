from grader.authoring import cases, check, expect_close


def table(draw):
    X = draw.normal(draw.size(2, 20), draw.size(1, 5))
    return {"X": X, "means": draw.normal(X.shape[1])}


TABLES = cases(table, 4, small=True) + cases(table, 16)


@check("column_means", points=50, on=TABLES)
def means_value(student, reference, X):
    """column_means averages each column."""
    expected = reference.column_means(X)
    expect_close(student.column_means(X), expected, "the means", scale=abs(X).max())


@check("centre", points=50, on=TABLES)
def centred_value(student, reference, X, means):
    """centre takes the given means from every row."""
    expected = reference.centre(X, means)
    expect_close(student.centre(X, means), expected, "the centred rows")
