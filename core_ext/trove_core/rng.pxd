# SplitMix64 (Steele, Lea and Flood, 2014), with its state passed in.
from libc.stdint cimport uint32_t, uint64_t

from trove_core.bits cimport Byte


cdef struct Rng:
    uint64_t state


cdef inline uint64_t scramble(uint64_t word) noexcept nogil:
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline Rng seeded(uint64_t seed, uint64_t stream) noexcept nogil:
    # Scrambled twice, so that neighbouring seeds and streams are unrelated.
    cdef Rng rng
    rng.state = scramble(scramble(seed + 0x9E3779B97F4A7C15ULL) ^ stream)
    return rng


cdef inline uint64_t next_word(Rng* rng) noexcept nogil:
    rng.state += 0x9E3779B97F4A7C15ULL
    return scramble(rng.state)


cdef inline int below(Rng* rng, uint32_t bound) noexcept nogil:
    # Multiply and shift: the bias is under bound / 2**32, which no game can notice.
    return <int>((next_word(rng) >> 32) * bound >> 32)


cdef inline double unit(Rng* rng) noexcept nogil:
    return <double>(next_word(rng) >> 11) / 9007199254740992.0


cdef inline int pick_weighted(Rng* rng, const double* weights, int count) noexcept nogil:
    # At least one weight is positive. An index of weight zero is never the answer.
    cdef double total = 0
    cdef int index, last = 0
    for index in range(count):
        total += weights[index]
    total *= unit(rng)
    for index in range(count):
        if weights[index] > 0:
            last = index
            total -= weights[index]
            if total < 0:
                break
    return last


cdef inline int pick_counted(Rng* rng, const Byte* counts, int kinds) noexcept nogil:
    # The same pick as `pick_weighted`, with no branch on the dice. A sure one uses none.
    cdef int kind, total = 0, most = 0, left = 0, picked = 0
    for kind in range(kinds):
        total += counts[kind]
        most = max(most, <int>counts[kind])
    if most < total:
        left = <int>(total * unit(rng))
    for kind in range(kinds):
        left -= counts[kind]
        picked += left >= 0
    return picked
