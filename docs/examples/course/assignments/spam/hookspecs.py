from collections.abc import Callable

from grader.authoring import hookspec


@hookspec
def words(message: str) -> list[str]:
    """The message's runs of the letters a to z, in order and in lower case."""


@hookspec
def word_counts(messages: list[list[str]]) -> dict[str, int]:
    """How often each word occurs in all the messages together."""


@hookspec
def train(messages: list[str], is_spam: list[bool]) -> Callable[[str], bool]:
    """A filter that tells whether a new message is spam. Any method will do."""
