// As ir/numbers.py. Division rounds as Python's does.
#include "runtime.h"

Word op_multiply(Game *g, Word left, Word right) {
    Word one = op_magnitude(left), other = op_magnitude(right);
    if ((one | other) >> 31 && one && other > MAX_NUMBER / one)
        fault(g);
    return bounded(g, left * right);
}

Word op_divide_down(Game *g, Word number, Word divisor) {
    if (!divisor)
        fault(g);
    return number / divisor - (number % divisor && (number < 0) != (divisor < 0));
}

Word op_divide_up(Game *g, Word number, Word divisor) { return -op_divide_down(g, -number, divisor); }

Word op_modulo(Game *g, Word number, Word divisor) { return number - divisor * op_divide_down(g, number, divisor); }

Word op_number_sum(Game *g, Word numbers) {
    // Each number is split in two, since 10,000 large ones would overflow a word.
    const Word unit = (Word)1 << 32;
    Word high = 0, low = 0;
    EACH(number, g, numbers)
        high += *number / unit, low += *number % unit;
    if (op_magnitude(high) > unit / 4)
        fault(g);
    return bounded(g, high * unit + low);
}
