"""Project 2's known mistakes, in one file for each hook. Here is what several of them share."""

from grader.authoring import Ints

FIRST_APPEARANCE = "You number the classes in the order that they first appear. Entry j is class j."
TEN_CLASSES = "You always answer for 10 classes. Their number is n_classes."


def in_order_of_appearance(y: Ints) -> list[int]:
    return list(dict.fromkeys(y.tolist()))
