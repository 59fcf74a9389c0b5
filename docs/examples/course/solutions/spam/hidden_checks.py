import numpy as np

from grader.authoring import check, examples, expect_metric

SPAM = "win cash prize free offer click urgent bonus"
HAM = "lunch meeting notes lecture today thanks draft library"


def inbox():
    """Made up: each message leans to one of two vocabularies."""
    rng = np.random.default_rng(0)
    is_spam = (rng.random(300) < 0.4).tolist()
    leaning = [(SPAM if spam else HAM).split() * 4 + f"{SPAM} {HAM}".split() for spam in is_spam]
    messages = [" ".join(rng.choice(pool, 8)) for pool in leaning]
    return {"messages": messages, "is_spam": is_spam}


@check("train", points=5, on=examples(inbox))
def held_out(student, messages, is_spam):
    """The filter is accurate on new messages."""
    guess = student.train(messages[:200], is_spam[:200])
    right = [guess(each) == spam for each, spam in zip(messages[200:], is_spam[200:], strict=True)]
    expect_metric(np.mean(right), "the accuracy", at_least={0.9: 1, 0.75: 0.5})
