"""The core's search of short arrays has two paths, and a build runs only one of them."""

import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

CORE = Path(__file__).parents[1] / "core_ext" / "trove_core"
PROGRAM = """
#include <stdio.h>
#include <stdlib.h>
#include "lanes.h"

int main(void) {
    const int values[] = {0, 1, 63, 128, 255, 8256, 32768, 65535};
    uint8_t bytes[16];
    uint16_t shorts[48];
    int differences = 0, hits = 0;
    for (int trial = 0; trial < 10000; trial++) {
        int value = values[rand() % 8], count = 1 + rand() % 16;
        for (int index = 0; index < 48; index++)
            bytes[index % 16] = shorts[index] = values[rand() % 8];
        uint64_t found = trove_plain_shorts(shorts, 32 + count, value);
        differences += trove_find_shorts(shorts, 32 + count, value) != found;
        differences += trove_find_bytes(bytes, count, value & 255)
                       != trove_plain_bytes(bytes, count, value & 255);
        hits += found != 0;
    }
    printf("%d %d", differences, hits);
}
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Python names no compiler there")
def test_the_vector_search_of_an_array_finds_what_the_plain_loop_does(tmp_path):
    source, program = tmp_path / "lanes.c", tmp_path / "lanes"
    source.write_text(PROGRAM)
    compiler = shlex.split(sysconfig.get_config_var("CC"))
    subprocess.run([*compiler, f"-I{CORE}", source, "-o", program], check=True)
    differences, hits = map(int, subprocess.check_output([program]).split())
    assert differences == 0
    assert hits > 9000
