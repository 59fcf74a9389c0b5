from grader.authoring import mistake

from .. import reference


@mistake("median_rent", "These are the means, not the medians.")
def means():
    return reference.flats.groupby("district")["rent"].mean()
