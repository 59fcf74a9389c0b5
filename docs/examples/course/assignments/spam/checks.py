from grader.authoring import cases, check, examples, expect, expect_equal


def message(draw):
    from hypothesis import strategies as st  # here, so that grading never waits for it

    return {"message": draw(st.text("abXYz ,!7", min_size=1, max_size=30))}


def bags(draw):
    from hypothesis import strategies as st

    word = st.sampled_from(["win", "cash", "lunch", "today"])
    return {"messages": draw(st.lists(st.lists(word, max_size=5), min_size=1, max_size=4))}


TYPED = examples({"message": "Win CASH now!"}, {"message": "call 555-0100,today"})
EMPTY = examples({"message": ""}, edge="an empty message")


@check("words", points=6, on=TYPED + cases(message, 20) + EMPTY)
def splitting(student, reference, message):
    """words finds each word, in lower case."""
    expected = reference.words(message)
    expect_equal(student.words(message), expected, "the words")


@check("word_counts", points=6, on=examples({"messages": [["a", "a"], ["a"]]}) + cases(bags, 20))
def counting(student, messages):
    """word_counts counts every occurrence, and nothing else."""
    counts = student.word_counts(messages)
    everything = [word for words in messages for word in words]
    expect_equal(set(counts), set(everything), "the words counted")
    for word, count in counts.items():
        expect(count == everything.count(word), f"The count of {word!r} is wrong.", actual=counts)


@check("train", points=3)
def plain_cases(student):
    """The filter sorts messages that leave no doubt."""
    is_spam = student.train(
        ["win cash", "cash prize", "lunch today", "see you"], [True, True, False, False]
    )
    expect_equal(
        [is_spam("win a prize"), is_spam("see you at lunch")], [True, False], "the verdicts"
    )
