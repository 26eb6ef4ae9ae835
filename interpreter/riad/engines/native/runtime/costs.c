// As ir/costs.py, which says what a cost is. A term is a list of its units and its count.
#include "runtime.h"

static Word units_of(Game *g, Word term) { return first_of(g, term); }
static Word *count_of(Game *g, Word term) { return items(g, term) + 1; }
static bool is_discount(Game *g, Word units) { return units && !first_of(g, units); }
static Word single(Game *g, Word item) { return op_list(g, 1, &item); }

// The terms are sorted where they lie.
Word merged(Game *g, Word *terms, Word count) {
    sort_by_key(g, terms, count, 1);
    Word kept = 0, open = 0;
    for (Word at = 0, next; at < count; at = next) {
        Word units = units_of(g, terms[at]), due = *count_of(g, terms[at]);
        for (next = at + 1; next < count && op_same(g, units, units_of(g, terms[next])); next++)
            due = op_add(g, due, *count_of(g, terms[next]));
        if (due) {
            terms[kept++] = next == at + 1 ? terms[at] : pair(g, units, due);
            open += length(units) > 1;
        }
    }
    if (open > MAX_OPEN_TERMS)
        fault(g);
    return list_of(g, terms, kept);
}

// A copy whose counts may be changed, with room for more terms.
static Word *changeable(Game *g, Word cost, Word more) {
    Word *terms = allocate(g, length(cost) + more), *out = terms;
    EACH(term, g, cost)
        *out++ = op_list(g, 2, items(g, *term));
    return terms;
}

// The units in order, each once, and without none.
static Word as_units(Game *g, Word things) {
    Word *units = items(g, op_list(g, length(things), items(g, things))), count = 0;
    sort_numbers(g, units, length(things));
    for (Word at = 0; at < length(things); at++)
        if (units[at] && (!count || units[at] != units[count - 1]))
            units[count++] = units[at];
    return list_of(g, units, count);
}

Word op_cost_of(Game *g, Word unit, Word count) {
    if (!unit)
        fault(g);
    return count ? single(g, pair(g, single(g, unit), count)) : 0;
}

Word op_cost_of_any(Game *g, Word units, Word count) {
    return count ? single(g, pair(g, as_units(g, units), count)) : 0;
}

Word op_cost_sum(Game *g, Word costs) {
    Word count = 0;
    EACH(cost, g, costs)
        count += length(*cost);
    Word *terms = allocate(g, count), *out = terms;
    EACH(cost, g, costs)
        EACH(term, g, *cost)
            *out++ = *term;
    return merged(g, terms, count);
}

Word op_cost_plus(Game *g, Word left, Word right) {
    return left && right ? op_cost_sum(g, pair(g, left, right)) : left | right;
}

Word op_cost_times(Game *g, Word cost, Word factor) {
    if (!factor)
        return 0;
    Word product = list_of(g, changeable(g, cost, 0), length(cost));
    EACH(term, g, product)
        *count_of(g, *term) = op_multiply(g, *count_of(g, *term), factor);
    return product;
}

static Word *count_for(Game *g, Word cost, Word unit) {
    EACH(term, g, cost) {
        if (length(units_of(g, *term)) == 1 && first_of(g, units_of(g, *term)) == unit)
            return count_of(g, *term);
    }
    return NULL;
}

Word op_amount_in(Game *g, Word cost, Word unit) {
    const Word *count = count_for(g, cost, unit);
    return count ? *count : 0;
}

Word op_cost_total(Game *g, Word cost) {
    Word total = 0; // there are too few counted things for this to overflow
    EACH(term, g, cost)
        total += *count_of(g, *term);
    return bounded(g, total);
}

// Gives what is left of the discount.
static Word take_off(Word *count, Word discount) {
    Word off = op_least_of(discount, op_greatest_of(0, *count));
    *count -= off;
    return discount - off;
}

static bool is_subset(Game *g, Word few, Word many) {
    const Word *each = items(g, many), *end = each + length(many);
    EACH(unit, g, few) {
        while (each < end && *each < *unit)
            each++;
        if (each == end || *each != *unit)
            return false;
    }
    return true;
}

// The places, among the terms, of those that a discount on any of these things can come off. Adds up what they ask.
static Word discountable(Game *g, Word cost, Word things, Word *total) {
    Word found = op_room_for(g, cost);
    EACH(term, g, cost) {
        Word units = units_of(g, *term), count = *count_of(g, *term);
        if (count > 0 && units && !is_discount(g, units) &&
            (is_subset(g, units, things) || is_subset(g, things, units))) {
            found = op_grown(g, found, pair(g, length(units), term - items(g, cost)));
            *total += count;
        }
    }
    return op_ascending(g, op_finished(found));
}

static void take_named_off(Game *g, Word cost, Word discounts) {
    Word open[MAX_OPEN_TERMS], open_count = 0;
    EACH(term, g, cost) {
        if (length(units_of(g, *term)) > 1 && !is_discount(g, units_of(g, *term)) && open_count < MAX_OPEN_TERMS)
            open[open_count++] = pair(g, length(units_of(g, *term)), *term);
    }
    sort_by_key(g, open, open_count, 1);
    EACH(off, g, discounts) {
        if (length(units_of(g, *off)) != 1)
            continue;
        Word unit = first_of(g, units_of(g, *off)), discount = *count_of(g, *off), *own = count_for(g, cost, unit);
        discount = own ? take_off(own, discount) : discount;
        for (Word at = 0; at < open_count; at++) {
            Word term = second_of(g, open[at]);
            discount = op_in(g, unit, units_of(g, term)) ? take_off(count_of(g, term), discount) : discount;
        }
    }
}

Word op_cost_minus(Game *g, Word left, Word right) {
    if (!right)
        return left;
    Word *terms = changeable(g, left, length(right)), count = length(left), cost = list_of(g, terms, count);
    take_named_off(g, cost, right);
    EACH(off, g, right) {
        Word units = units_of(g, *off), discount = *count_of(g, *off), total = 0;
        if (length(units) < 2 || is_discount(g, units) || discount <= 0)
            continue;
        Word places = discountable(g, cost, units, &total);
        if (length(places) > 1 && discount < total) {
            terms[count++] = pair(g, op_join(g, single(g, 0), units), -discount);
        } else {
            EACH(at, g, places)
                discount = take_off(count_of(g, terms[*at]), discount);
        }
    }
    EACH(term, g, cost)
        bounded(g, *count_of(g, *term));
    return merged(g, terms, count);
}

Word op_has_discount(Game *g, Word cost) {
    EACH(term, g, cost)
        if (units_of(g, *term))
            return is_discount(g, units_of(g, *term));
    return false;
}

// Adds to `ways` each way to share the discount among the terms at these places, which ask for `total`.
static Word place(Game *g, Word cost, Word places, Word total, Word discount, Word ways) {
    check_stack(g);
    if (!places || !discount) {
        if ((length(ways) + 1) * (length(cost) + 1) > MAX_LIST)
            fault(g);
        return op_grown(g, ways, list_of(g, changeable(g, cost, 0), length(cost)));
    }
    Word *count = count_of(g, items(g, cost)[first_of(g, places)]), due = *count;
    Word most = op_least_of(discount, due), fewest = op_least_of(most, op_greatest_of(0, discount - (total - due)));
    for (Word off = most; off >= fewest; off--) {
        *count = due - off;
        ways = place(g, cost, op_last_items(g, places, length(places) - 1), total - due, discount - off, ways);
    }
    *count = due;
    return ways;
}

Word op_discounted(Game *g, Word cost) {
    Word due = op_room_for(g, cost);
    EACH(term, g, cost)
        if (!is_discount(g, units_of(g, *term)))
            due = op_grown(g, due, op_list(g, 2, items(g, *term)));
    Word ways = single(g, op_finished(due));
    EACH(term, g, cost) {
        Word units = units_of(g, *term);
        if (!is_discount(g, units))
            continue;
        Word placed = op_room_for(g, list_at(0, MAX_LIST / (length(due) + 1) + 1));
        EACH(way, g, ways) {
            Word total = 0, places = discountable(g, *way, op_last_items(g, units, length(units) - 1), &total);
            placed = place(g, *way, places, total, op_greatest_of(0, -*count_of(g, *term)), placed);
        }
        ways = placed;
    }
    EACH(way, g, ways)
        *way = merged(g, items(g, *way), length(*way));
    return op_distinct(g, ways);
}

Word op_widened(Game *g, Word cost, Word substitutes) {
    if (!substitutes)
        return cost;
    Word *terms = changeable(g, cost, 0);
    for (Word at = 0; at < length(cost); at++) {
        Word units = units_of(g, terms[at]), all = units;
        EACH(each, g, substitutes)
            if (op_in(g, first_of(g, *each), units))
                all = op_join(g, all, second_of(g, *each));
        items(g, terms[at])[0] = all == units ? units : as_units(g, all);
    }
    return merged(g, terms, length(cost));
}

const Word *first_open(Game *g, Word cost) {
    EACH(term, g, cost)
        if (length(units_of(g, *term)) > 1 && *count_of(g, *term) > 0)
            return term;
    return NULL;
}

Word op_is_open(Game *g, Word cost) { return first_open(g, cost) != NULL; }

Word op_narrowed(Game *g, Word cost, Word unit) {
    const Word *open = first_open(g, cost);
    return open ? op_cost_plus(g, cost, pair(g, pair(g, units_of(g, *open), -1), pair(g, single(g, unit), 1))) : cost;
}
