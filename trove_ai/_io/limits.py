"""The limits on outside data, each well above real use. docs/limits.md states them."""

MAX_FILE_BYTES = 16 * 2**20
#: Python's reader of TOML is slow, and our largest file has 15 KB.
MAX_TOML_BYTES = 2**20
MAX_NESTING = 32
#: Every wrong value costs a refusal's wording, so their number is bounded as well as their size.
MAX_VALUES = 20_000
MAX_STEPS = 250_000
