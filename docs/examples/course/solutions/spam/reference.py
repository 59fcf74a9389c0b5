import re
from collections import Counter

from grader import hookimpl


@hookimpl
def words(message):
    return re.findall("[a-z]+", message.lower())


@hookimpl
def word_counts(messages):
    return Counter(word for message in messages for word in message)


@hookimpl
def train(messages, is_spam):
    spam = word_counts(words(each) for n, each in enumerate(messages) if is_spam[n])
    ham = word_counts(words(each) for n, each in enumerate(messages) if not is_spam[n])

    def looks_like_spam(message):
        found = words(message)
        return sum(spam[word] for word in found) > sum(ham[word] for word in found)

    return looks_like_spam
