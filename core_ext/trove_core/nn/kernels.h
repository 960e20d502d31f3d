/* The network's arithmetic, in blocks of 64 floats: a portable path, and one for AVX2 that is picked
   at run time. Both add in the same order and neither fuses, so their results are equal bit for bit. */
#ifndef TROVE_KERNELS_H
#define TROVE_KERNELS_H

#include <stdint.h>

#define TROVE_BLOCK 64

/* Each `width` is a multiple of the block. */
typedef struct {
    /* out = start + the rows of `table` that `rows` lists, up to the first 0. */
    void (*add_rows)(float *out, const float *start, const float *table, int width,
                     const uint16_t *rows, int count);
    /* out = one block: the last of width + 1 rows + each of the others times its input, where
       that is positive. */
    void (*dense)(float *out, const float *table, const float *inputs, int width);
    /* The dot product of `row` and the positive part of `inputs`. */
    float (*rectified_dot)(const float *row, const float *inputs, int width);
} TroveKernels;

static float trove_sum_of_8(const float *lanes) {
    return ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3]))
         + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
}

/* Lists a block's positive inputs without a branch, which would be mispredicted half the time. */
static int trove_positive(const float *inputs, int *indexes) {
    int count = 0;
    for (int index = 0; index < TROVE_BLOCK; index++) {
        indexes[count] = index;
        count += inputs[index] > 0;
    }
    return count;
}

static void trove_add_rows(float *out, const float *start, const float *table, int width,
                           const uint16_t *rows, int count) {
    float sum[TROVE_BLOCK];
    for (int block = 0; block < width; block += TROVE_BLOCK) {
        for (int lane = 0; lane < TROVE_BLOCK; lane++) sum[lane] = start[block + lane];
        for (int index = 0; index < count && rows[index]; index++)
            for (int lane = 0; lane < TROVE_BLOCK; lane++)
                sum[lane] += table[rows[index] * width + block + lane];
        for (int lane = 0; lane < TROVE_BLOCK; lane++) out[block + lane] = sum[lane];
    }
}

static void trove_dense(float *out, const float *table, const float *inputs, int width) {
    float sum[TROVE_BLOCK];
    int indexes[TROVE_BLOCK];
    for (int lane = 0; lane < TROVE_BLOCK; lane++) sum[lane] = table[width * TROVE_BLOCK + lane];
    for (int block = 0; block < width; block += TROVE_BLOCK) {
        int count = trove_positive(inputs + block, indexes);
        for (int index = 0; index < count; index++) {
            int input = block + indexes[index];
            for (int lane = 0; lane < TROVE_BLOCK; lane++)
                sum[lane] += inputs[input] * table[input * TROVE_BLOCK + lane];
        }
    }
    for (int lane = 0; lane < TROVE_BLOCK; lane++) out[lane] = sum[lane];
}

static float trove_rectified_dot(const float *row, const float *inputs, int width) {
    float lanes[8] = {0};
    for (int index = 0; index < width; index += 8)
        for (int lane = 0; lane < 8; lane++)
            lanes[lane] += row[index + lane] * (inputs[index + lane] > 0 ? inputs[index + lane] : 0);
    return trove_sum_of_8(lanes);
}

static const TroveKernels trove_portable = {trove_add_rows, trove_dense, trove_rectified_dot};

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_MSC_VER)
#include <immintrin.h>

/* A block stays in eight registers, which only straight-line code can promise. */
#define TROVE_EACH(step) step(0) step(1) step(2) step(3) step(4) step(5) step(6) step(7)
#define TROVE_LOAD(n) __m256 sum##n = _mm256_loadu_ps(start + 8 * n);
#define TROVE_ADD(n) sum##n = _mm256_add_ps(sum##n, _mm256_loadu_ps(row + 8 * n));
#define TROVE_ADD_SCALED(n) \
    sum##n = _mm256_add_ps(sum##n, _mm256_mul_ps(scale, _mm256_loadu_ps(row + 8 * n)));
#define TROVE_STORE(n) _mm256_storeu_ps(out + 8 * n, sum##n);

__attribute__((target("avx2")))
static void trove_add_rows_avx2(float *out, const float *start, const float *table, int width,
                                const uint16_t *rows, int count) {
    for (int block = 0; block < width; block += TROVE_BLOCK) {
        TROVE_EACH(TROVE_LOAD)
        for (int index = 0; index < count && rows[index]; index++) {
            const float *row = table + rows[index] * width + block;
            TROVE_EACH(TROVE_ADD)
        }
        TROVE_EACH(TROVE_STORE)
        start += TROVE_BLOCK;
        out += TROVE_BLOCK;
    }
}

__attribute__((target("avx2")))
static void trove_dense_avx2(float *out, const float *table, const float *inputs, int width) {
    const float *start = table + width * TROVE_BLOCK;
    TROVE_EACH(TROVE_LOAD)
    for (int block = 0; block < width; block += TROVE_BLOCK) {
        uint64_t positive = 0;
        for (int index = 0; index < TROVE_BLOCK; index += 8) {
            __m256 some = _mm256_loadu_ps(inputs + block + index);
            __m256 above = _mm256_cmp_ps(some, _mm256_setzero_ps(), _CMP_GT_OQ);
            positive |= (uint64_t)_mm256_movemask_ps(above) << index;
        }
        for (; positive; positive &= positive - 1) {
            int input = block + __builtin_ctzll(positive);
            const float *row = table + input * TROVE_BLOCK;
            __m256 scale = _mm256_set1_ps(inputs[input]);
            TROVE_EACH(TROVE_ADD_SCALED)
        }
    }
    TROVE_EACH(TROVE_STORE)
}

__attribute__((target("avx2")))
static float trove_rectified_dot_avx2(const float *row, const float *inputs, int width) {
    __m256 sum = _mm256_setzero_ps();
    float lanes[8];
    for (int index = 0; index < width; index += 8) {
        __m256 positive = _mm256_max_ps(_mm256_loadu_ps(inputs + index), _mm256_setzero_ps());
        sum = _mm256_add_ps(sum, _mm256_mul_ps(_mm256_loadu_ps(row + index), positive));
    }
    _mm256_storeu_ps(lanes, sum);
    return trove_sum_of_8(lanes);
}

static const TroveKernels trove_avx2 = {
    trove_add_rows_avx2, trove_dense_avx2, trove_rectified_dot_avx2};

static inline const TroveKernels *trove_kernels(int portable) {
    return !portable && __builtin_cpu_supports("avx2") ? &trove_avx2 : &trove_portable;
}
#else
static inline const TroveKernels *trove_kernels(int portable) {
    (void)portable;
    return &trove_portable;
}
#endif

#endif
