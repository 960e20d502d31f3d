"""Tells a report of ours, of any release, from whatever else a file may hold."""

import csv
import io
import json
import re

from trove_ai._io.files import decode

_PAGE = re.compile(r"<!doctype html>.*?default-src 'none'.*svg\.whisker.*</html>", re.DOTALL)
_HEADER = re.compile(
    r"name,rating,rating_low,rating_high,score,score_low,score_high,games,faults"
    r"(,score_as_[^,]+)*,spec(,adjusted_[a-z_]+){0,6}"
    r"|set,games,measure,value,value_low,value_high,change,change_low,change_high"
)


def is_report(held: bytes) -> bool:
    """Whether this is a report as CSV, HTML or JSON."""
    text = decode(held, "the file").strip()
    try:
        if text.startswith("{"):
            keys = json.loads(text).keys()
            return {"format", "timings"} <= keys and bool({"standings", "sets"} & keys)
        if text.startswith("<"):
            return _PAGE.fullmatch(text) is not None
        # A table to which someone has added a column or a note is their work.
        header, *rows = csv.reader(io.StringIO(text))
    except (ValueError, RecursionError, csv.Error):
        return False
    return bool(_HEADER.fullmatch(",".join(header))) and all(
        len(row) == len(header) and row[header.index("games")].isdigit() for row in rows
    )
