"""Fuzzes the readers of outside data. `make fuzz` runs this under the sanitizers.

Each input is written to a file before it is fed, so it outlives a crash: --replay takes that file.
"""

import argparse
import contextlib
import faulthandler
import io
import itertools
import random
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from fuzzing.readers import READERS, Refused

#: An input that takes this long counts as a hang, and ends the run.
HANG_SECONDS = 30
INPUTS_PER_ROUND = 200


def inputs(name, seed, folder, per_round=INPUTS_PER_ROUND):
    """A reader and an input for it, without end. The same *seed* gives the same ones."""
    for number in itertools.count():
        reader = READERS[name](number, random.Random(f"{name} {seed} {number}"), folder)
        for _ in range(per_round):
            yield reader, reader.make()


def is_accepted(reader, data):
    try:
        # The input seeds its own dice, so that the file is all that a replay needs.
        reader.feed(data, random.Random(data[:100_000]))
    except Refused:
        return False
    reader.keep()
    return True


def fuzz(name, seed, seconds, folder, kept):
    """Returns the number of findings. Of those that fail in one place, the first is kept."""
    counts, findings = Counter(), set()
    started = time.process_time()
    current, deadline = kept / f"{name}.current", time.monotonic() + seconds
    for reader, data in inputs(name, seed, folder):
        if time.monotonic() > deadline:
            break
        current.write_bytes(data)
        faulthandler.dump_traceback_later(HANG_SECONDS, exit=True, file=sys.__stderr__)
        try:
            with contextlib.redirect_stderr(io.StringIO()):
                counts[is_accepted(reader, data)] += 1
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            finding = (frame.filename, frame.lineno, str(error)[:30])
            if finding not in findings:
                findings.add(finding)
                file = current.replace(kept / f"{name}.{seed}-{len(findings)}")
                print(f"{file}:", *traceback.format_exception(error, limit=-3), flush=True)
    faulthandler.cancel_dump_traceback_later()
    current.unlink(missing_ok=True)
    print(
        f"{name}: {counts.total():,} inputs, {counts[True]:,} accepted, {len(findings)} findings, "
        f"in {time.process_time() - started:.0f} s of CPU",
        flush=True,
    )
    return len(findings)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", help=f"by default all: {', '.join(READERS)}")
    parser.add_argument("--seconds", type=float, default=60, help="for each reader")
    parser.add_argument("--seed", type=int, default=random.getrandbits(24))
    parser.add_argument("--keep", type=Path, default=Path("build", "fuzz"), help="for the inputs")
    parser.add_argument("--replay", type=Path, help="feed one kept input again")
    given = parser.parse_args()
    if unknown := set(given.readers) - set(READERS):
        parser.error(f"there is no reader {min(unknown)!r}; choose from {', '.join(READERS)}")
    with tempfile.TemporaryDirectory() as folder:
        if given.replay:
            reader, _ = next(inputs(given.replay.stem, 0, Path(folder)))
            print("accepted" if is_accepted(reader, given.replay.read_bytes()) else "refused")
            return
        given.keep.mkdir(parents=True, exist_ok=True)
        print(f"seed {given.seed}; after a crash or a hang, see {given.keep}/*.current", flush=True)
        found = [
            fuzz(name, given.seed, given.seconds, Path(folder), given.keep)
            for name in given.readers or READERS
        ]
    sys.exit(any(found))


if __name__ == "__main__":
    main()
