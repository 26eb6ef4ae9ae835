// As engines/python/payments.py.
#include "runtime.h"

static Word held(Game *g, Word player, Word unit) { return g->words[g->words[g->rules.stock_slots + unit] + player]; }

// Hall's condition: each set of open terms asks for no more than is left of all that they accept.
static bool matchable(Game *g, Word player, Word cost) {
    Word open[MAX_OPEN_TERMS + 1], count = 0, *left = g->words + g->rules.amounts, *marks = g->words + g->rules.marks;
    EACH(term, g, cost) {
        if (length(first_of(g, *term)) != 1 && second_of(g, *term) > 0 && count <= MAX_OPEN_TERMS)
            open[count++] = *term;
        EACH(unit, g, first_of(g, *term))
            left[*unit] = op_greatest_of(0, held(g, player, *unit));
    }
    spend(g, 10 + (size_of(g, cost) << count) / 4);
    EACH(term, g, cost) {
        Word units = first_of(g, *term), due = second_of(g, *term);
        if (due > 0 && length(units) == 1 && (left[first_of(g, units)] -= due) < 0)
            return false;
    }
    for (Word subset = 1; subset < (Word)1 << count; subset++) {
        Word spare = 0, stamp = new_stamp(g);
        for (Word at = 0; at < count; at++) {
            if (!(subset >> at & 1))
                continue;
            spare -= second_of(g, open[at]);
            EACH(unit, g, first_of(g, open[at])) {
                spare += marks[*unit] == stamp ? 0 : left[*unit];
                marks[*unit] = stamp;
            }
        }
        if (spare < 0)
            return false;
    }
    return true;
}

Word op_payable(Game *g, Word player, Word cost, Word substitutes) {
    if (!substitutes) {
        const Word *term = items(g, cost), *end = term + length(cost);
        for (; term < end && length(first_of(g, *term)) == 1; term++) {
            Word due = second_of(g, *term);
            if (due > 0 && held(g, player, first_of(g, first_of(g, *term))) < due)
                return false;
        }
        if (term == end)
            return true;
    }
    if (!op_has_discount(g, cost))
        return matchable(g, player, op_widened(g, cost, substitutes));
    Word ways = op_metered(g, op_discounted(g, cost));
    EACH(way, g, ways)
        if (matchable(g, player, op_widened(g, *way, substitutes)))
            return true;
    return false;
}

Word op_means(Game *g, Word player, Word cost) {
    const Word *open = first_open(g, cost);
    if (!open)
        fault(g);
    bool others = first_open(g, op_last_items(g, cost, items(g, cost) + length(cost) - open - 1));
    Word units = first_of(g, *open), means = op_room_for(g, units), total = 0;
    EACH(unit, g, units) {
        Word spare = held(g, player, *unit) - op_greatest_of(0, op_amount_in(g, cost, *unit));
        if (spare > 0 && (!others || matchable(g, player, op_narrowed(g, cost, *unit)))) {
            means = op_grown(g, means, *unit);
            total += spare;
        }
    }
    means = op_finished(means);
    return !others && total == second_of(g, *open) ? op_first_items(g, means, 1) : means;
}

Word op_splits(Game *g, Word player, Word cost) {
    const Word *open = first_open(g, cost);
    if (!open)
        fault(g);
    Word units = first_of(g, *open), due = second_of(g, *open);
    Word most = op_least_of(due, op_greatest_of(0, held(g, player, first_of(g, units))));
    if (most >= MAX_LIST)
        fault(g);
    Word ways = op_room_for(g, list_at(0, most + 1));
    for (Word paid = most; paid >= 0; paid--) {
        Word *terms = allocate(g, length(cost) + 1), *out = terms;
        EACH(term, g, cost)
            if (term != open)
                *out++ = *term;
        *out++ = pair(g, op_first_items(g, units, 1), paid);
        *out++ = pair(g, op_last_items(g, units, length(units) - 1), due - paid);
        Word way = merged(g, terms, out - terms);
        ways = matchable(g, player, way) ? op_grown(g, ways, way) : ways;
    }
    return op_finished(ways);
}
