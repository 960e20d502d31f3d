"""Puts right what typing and pasting do to a command line."""

import re
from collections.abc import Sequence

_LISTS = ("--seats", "--seat", "--human")
# Word processors and chat programs turn two hyphens into a dash.
_DASH = re.compile("^-?[\u2013\u2014]-?(?=[A-Za-z])")


def tidied(arguments: Sequence[str]) -> list[str]:
    words: list[str] = []
    for word in (_DASH.sub("--", each) for each in arguments):
        if _ends_within_a_list(words) and not word.startswith("-"):
            words[-1] += word
        else:
            words.append(word)
    return words


def _ends_within_a_list(words: list[str]) -> bool:
    """The shell splits ``--seats knight, goblins``, whose last seat could pass for a file."""
    flag, value = ["", "", *words][-2:]
    if value.startswith("--"):
        flag = value.partition("=")[0]
    return flag.lower() in _LISTS and value.endswith(",")
