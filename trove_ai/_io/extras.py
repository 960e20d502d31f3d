"""Names the extra that a feature needs, and how to install it."""

import contextlib
from collections.abc import Iterator


def lacks_extra(feature: str, extra: str) -> str:
    # Never the bare name, which would send pip to a public index.
    return (
        f"{feature} needs the {extra} extra of trove-game-ai; in a copy of the source, run: "
        f"pip install '.[{extra}]', or from anywhere: "
        f"pip install 'trove-game-ai[{extra}] @ git+URL'"
    )


@contextlib.contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """For the imports at the top of an adapter."""
    try:
        yield
    except ModuleNotFoundError as error:
        message = f"{error}: {lacks_extra('this adapter', extra)}"
        raise ModuleNotFoundError(message, name=error.name) from None
