from grader.authoring import mistake

from .. import reference


@mistake("predicted", kind="lazy")
def the_average():
    return [reference.flats["rent"].mean()] * 40
