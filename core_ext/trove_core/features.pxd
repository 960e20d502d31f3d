# Writes a list of features. Each question has a row of the network for each of its answers.
from libc.stdint cimport uint64_t

from trove_core.bits cimport pop
from trove_core.rules cimport Feature


cdef struct Writer:
    Feature* features
    Feature* end
    int row             # the first of the next question


cdef inline Writer writer_at(Feature* features, int slots, int row) noexcept nogil:
    cdef Writer writer
    writer.features, writer.end, writer.row = features, features + slots, row
    return writer


cdef inline void put_if(Writer* writer, bint applies, int answer, int answers) noexcept nogil:
    # An answer beyond either end counts as that end. The rows are set aside even if it does not
    # apply, so every question must be put every time. A full list takes no more.
    if applies and writer.features < writer.end:
        writer.features[0] = writer.row + min(max(answer, 0), answers - 1)
        writer.features += 1
    writer.row += answers


cdef inline void put(Writer* writer, int answer, int answers) noexcept nogil:
    put_if(writer, True, answer, answers)


cdef inline void flag(Writer* writer, bint applies) noexcept nogil:
    put_if(writer, applies, 0, 1)


cdef inline void put_each(Writer* writer, uint64_t members, int answers) noexcept nogil:
    # A question with any number of answers.
    while members:
        put(writer, pop(&members), answers)
        writer.row -= answers
    writer.row += answers


cdef inline int coarse(int number) noexcept nogil:
    # Exact up to 8, then in twos up to 16, and then in fours: 12 for 16, and 16 for 32.
    return number if number <= 8 else 4 + number // 2 if number <= 16 else 8 + number // 4
