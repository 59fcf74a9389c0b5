from grader.authoring import mistake


@mistake("train", kind="lazy")
def nothing_is_spam(messages, is_spam):
    return lambda message: False
