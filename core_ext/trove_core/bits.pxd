# Small integers and 64-bit sets.
from libc.stdint cimport uint16_t, uint64_t


cdef extern from *:
    """
    #include <stdint.h>
    #ifdef _MSC_VER
    #include <intrin.h>
    static __inline int trove_lowest(uint64_t set) {
        unsigned long index;
        _BitScanForward64(&index, set);
        return (int)index;
    }
    #else
    #define trove_lowest(set) __builtin_ctzll(set)
    #endif
    """
    # Declared as short: Cython would convert an array of char to a C string rather than a list,
    # and would keep the result of arithmetic on an int in this type, where it could wrap.
    ctypedef short Byte "uint8_t"
    # The smallest member of a set that is not empty.
    int lowest "trove_lowest"(uint64_t members) noexcept nogil


cdef extern from "lanes.h" nogil:
    # The set of the indexes at which an array holds a value. The header gives their limits.
    uint64_t find_bytes "trove_find_bytes"(const Byte* bytes, int count, int value) noexcept
    uint64_t find_shorts "trove_find_shorts"(const uint16_t* shorts, int count, int value) noexcept


cdef inline uint64_t bit(int index) noexcept nogil:
    return <uint64_t>1 << index


cdef inline bint has(uint64_t members, int index) noexcept nogil:
    return members >> index & 1


cdef inline int size(uint64_t members) noexcept nogil:
    # A portable build cannot assume the POPCNT instruction, and this beats the library call.
    members -= members >> 1 & 0x5555555555555555ULL
    members = (members & 0x3333333333333333ULL) + (members >> 2 & 0x3333333333333333ULL)
    members = (members + (members >> 4)) & 0x0F0F0F0F0F0F0F0FULL
    return <int>(members * 0x0101010101010101ULL >> 56)


cdef inline int pop(uint64_t* members) noexcept nogil:
    cdef int index = lowest(members[0])
    members[0] &= members[0] - 1
    return index


cdef inline int nth(uint64_t members, int skip) noexcept nogil:
    while skip:
        members &= members - 1
        skip -= 1
    return lowest(members)
