from collections import Counter

from grader.authoring import mistake


@mistake("word_counts", "You count a word once for each message, however often it is there.")
def once_each(messages):
    return Counter(word for message in messages for word in set(message))
