from grader.authoring import cases, check, expect_close


def table(draw):
    from hypothesis import strategies as st
    from hypothesis.extra.pandas import column, data_frames, range_indexes

    columns = [
        column("district", st.sampled_from(["east", "north"])),
        column("area", st.integers(20, 120)),
        column("rent", st.integers(300, 3000)),
    ]
    return {"flats": draw(data_frames(columns, index=range_indexes(1, 6)))}


@check("with_rate", points=3, on=cases(table, 8))
def rate_column(student, reference, flats):
    """with_rate adds the rent for each square metre."""
    expected = reference.with_rate(flats)
    expect_close(student.with_rate(flats), expected, "the table")


@check("median_rent", points=3)
def medians(student, reference):
    """median_rent holds each district's median."""
    expected = reference.median_rent
    expect_close(student.median_rent, expected, "the medians")
