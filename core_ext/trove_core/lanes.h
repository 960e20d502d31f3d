/* Finding a value in a short array, without a branch for each entry. Every x86-64 has SSE2, so
   nothing is picked at run time. Other processors get plain loops with the same answers. */
#ifndef TROVE_LANES_H
#define TROVE_LANES_H

#include <stdint.h>

/* Each answers with the set of the indexes below `count` that hold `value`. It may read up to 15
   entries more, so the array must not be at the end of its struct. */
static inline uint64_t trove_plain_bytes(const uint8_t *bytes, int count, int value) {
    uint64_t found = 0;
    for (int index = 0; index < count; index++)
        found |= (uint64_t)(bytes[index] == value) << index;
    return found;
}

static inline uint64_t trove_plain_shorts(const uint16_t *shorts, int count, int value) {
    uint64_t found = 0;
    for (int index = 0; index < count; index++)
        found |= (uint64_t)(shorts[index] == value) << index;
    return found;
}

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

/* `count` is at most 16. */
static inline uint64_t trove_find_bytes(const uint8_t *bytes, int count, int value) {
    __m128i wanted = _mm_set1_epi8((char)value);
    __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128((const __m128i *)bytes), wanted);
    return _mm_movemask_epi8(equal) & ((1 << count) - 1);
}

static inline uint64_t trove_among_16(const uint16_t *shorts, __m128i value) {
    __m128i low = _mm_cmpeq_epi16(_mm_loadu_si128((const __m128i *)shorts), value);
    __m128i high = _mm_cmpeq_epi16(_mm_loadu_si128((const __m128i *)(shorts + 8)), value);
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(low, high));
}

/* `count` is from 33 to 48. */
static inline uint64_t trove_find_shorts(const uint16_t *shorts, int count, int value) {
    __m128i wanted = _mm_set1_epi16((short)value);
    uint64_t found = trove_among_16(shorts, wanted) | trove_among_16(shorts + 16, wanted) << 16
                   | trove_among_16(shorts + 32, wanted) << 32;
    return found & (((uint64_t)1 << count) - 1);
}
#else
#define trove_find_bytes trove_plain_bytes
#define trove_find_shorts trove_plain_shorts
#endif

#endif
