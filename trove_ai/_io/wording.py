"""Small pieces of the sentences in errors and logs."""

import difflib
from collections.abc import Iterable


def quoted(value: object) -> str:
    """Outside data, made safe and short enough for one line of an error."""
    try:
        text = repr(value)
    except (RecursionError, ValueError):  # Python will not print a number of 4,300 digits
        return f"a huge {type(value).__name__}"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, word: object, known: Iterable[str]) -> str:
    """Say that *word* is not one of the *known* names, and which it is nearest to."""
    known = list(known)
    typed = word if isinstance(word, str) else quoted(word)
    near = difflib.get_close_matches(typed[:60].lower(), known, n=1)
    hint = f" (did you mean {near[0]!r}?)" if near else ""
    return f"unknown {what} {quoted(word)}{hint}; choose from {', '.join(known) or 'none'}"


def listed(words: Iterable[object], conjunction: str = "and") -> str:
    """As in ``a, b and c``."""
    *most, last = [str(word) for word in words] or ["nothing"]
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def counted(count: int, noun: str) -> str:
    """As in ``1 card`` and ``2 cards``."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def printable(text: str) -> str:
    """Outside text with no control codes for a terminal to obey."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def describe_error(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")
