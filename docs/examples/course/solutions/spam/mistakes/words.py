import re

from grader.authoring import mistake


@mistake("words", "You split at spaces alone, so punctuation and digits stay in the words.")
def at_spaces(message):
    return message.lower().split()


@mistake("words", "You keep capital letters.")
def keeps_case(message):
    return re.findall("[A-Za-z]+", message)
