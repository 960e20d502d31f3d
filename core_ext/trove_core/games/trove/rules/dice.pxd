# A roll counts the dice that show each face, 3 bits each, so the order of the dice is lost.
from libc.stdint cimport uint32_t

from trove_core.games.trove.actions cimport Outcomes, weigh
from trove_core.games.trove.vocabulary cimport A_ROLL
from trove_core.rng cimport Rng, below


cdef inline uint32_t die_showing(int face) noexcept nogil:
    return 1 << 3 * (face - 1)


cdef inline int dice_showing(uint32_t roll, int face) noexcept nogil:
    return roll >> 3 * (face - 1) & 7


cdef inline int roll_sum(uint32_t roll) noexcept nogil:
    cdef int face, total = 0
    for face in range(1, 7):
        total += face * dice_showing(roll, face)
    return total


cdef inline int highest_die(uint32_t roll) noexcept nogil:
    cdef int face = 6
    while dice_showing(roll, face) == 0:
        face -= 1
    return face


cdef inline uint32_t roll_dice(int dice, Rng* rng) noexcept nogil:
    cdef uint32_t roll = 0
    cdef uint32_t digits = below(rng, 6 * 6 * 6 * 6)
    while dice:
        roll += die_showing(1 + digits % 6)
        digits //= 6
        dice -= 1
    return roll


cdef inline void list_rolls(Outcomes* outcomes, int dice, int least, uint32_t roll,
                            double weight) noexcept nogil:
    # Adds `dice` more of at least `least`. The weight is the multinomial over dice factorial.
    cdef int face
    if dice == 0:
        weigh(outcomes, A_ROLL, roll, weight)
        return
    for face in range(least, 7):
        list_rolls(outcomes, dice - 1, face, roll + die_showing(face),
                   weight / (dice_showing(roll, face) + 1))
