import numpy as np

from grader.authoring import mistake


@mistake("softmax", "exp overflows on large scores. Shifting all scores alike changes nothing.")
def overflows(z):
    return np.exp(z) / np.exp(z).sum()
