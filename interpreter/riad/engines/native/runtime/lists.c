// As ir/lists.py.
#include "runtime.h"

static inline Word *copy_to(Word *out, const Word *first, Word count) {
    for (Word at = 0; at < count; at++)
        out[at] = first[at];
    return out + count;
}

static Word slice(Word list, Word start, Word count) { return list_at(offset_of(list) + start, count); }

static Word at_most_max_list(Game *g, Word count) {
    if (count > MAX_LIST)
        fault(g);
    return count;
}

Word op_list(Game *g, Word count, const Word *first) {
    Word *out = allocate(g, count);
    copy_to(out, first, count);
    return list_of(g, out, count);
}

Word op_metered(Game *g, Word list) {
    spend(g, size_of(g, list));
    return list;
}

Word op_join(Game *g, Word left, Word right) {
    if (!left || !right)
        return left | right;
    Word count = length(left) + length(right);
    if (offset_of(left) + length(left) == offset_of(right))
        return slice(left, 0, count);
    Word *out = allocate(g, count);
    copy_to(copy_to(out, items(g, left), length(left)), items(g, right), length(right));
    return list_of(g, out, count);
}

Word op_pushed(Game *g, Word left, Word right) { return op_join(g, left, right); }

Word op_but_last(Game *g, Word list) { return op_first_items(g, list, length(list) - 1); }

Word op_list_plus(Game *g, Word left, Word right) {
    at_most_max_list(g, length(left) + length(right));
    return op_join(g, left, right);
}

Word op_small(Game *g, Word lists) {
    Word size = length(lists);
    EACH(inner, g, lists)
        size = at_most_max_list(g, size + size_of(g, *inner));
    return lists;
}

Word op_number_range(Game *g, Word low, Word high) {
    Word count = at_most_max_list(g, op_greatest_of(0, high - low + 1)), *out = allocate(g, count);
    for (Word at = 0; at < count; at++)
        out[at] = low + at;
    return list_of(g, out, count);
}

Word op_position(Game *g, Word item, Word list) {
    const Word *first = items(g, list);
    if (is_list(item)) {
        EACH(each, g, list)
            if (op_same(g, item, *each))
                return each - first + 1;
    } else {
        EACH(each, g, list)
            if (*each == item)
                return each - first + 1;
    }
    return 0;
}

Word op_in(Game *g, Word item, Word list) { return op_position(g, item, list) > 0; }

Word op_occurrences(Game *g, Word list, Word item) {
    Word count = 0;
    EACH(each, g, list)
        count += equal(g, item, *each);
    return count;
}

Word op_any_true(Game *g, Word flags) { return op_in(g, true, flags); }

Word op_all_true(Game *g, Word flags) { return !op_in(g, false, flags); }

static Word extreme(Game *g, Word list, Word fallback, Word direction) {
    Word best = op_first_item(g, list, fallback);
    EACH(each, g, list)
        if (op_order_of(g, *each, best) == direction)
            best = *each;
    return best;
}

Word op_least(Game *g, Word list, Word fallback) { return extreme(g, list, fallback, -1); }

Word op_greatest(Game *g, Word list, Word fallback) { return extreme(g, list, fallback, 1); }

Word op_first_items(Game *g, Word list, Word count) {
    (void)g;
    return slice(list, 0, op_greatest_of(0, op_least_of(count, length(list))));
}

Word op_last_items(Game *g, Word list, Word count) {
    count = length(op_first_items(g, list, count));
    return slice(list, length(list) - count, count);
}

Word op_list_minus(Game *g, Word left, Word right) {
    if (!left || !right)
        return left;
    if (length(right) == 1) {
        Word at = op_position(g, first_of(g, right), left);
        return at ? op_join(g, slice(left, 0, at - 1), slice(left, at, length(left) - at)) : left;
    }
    Set unwanted = {0};
    Word *due = zeroed(g, length(right));
    EACH(item, g, right)
        due[number_in(g, &unwanted, *item, true)]++;
    Word kept = op_room_for(g, left);
    EACH(item, g, left) {
        Word number = number_in(g, &unwanted, *item, false);
        if (number < 0 || due[number]-- <= 0)
            kept = op_grown(g, kept, *item);
    }
    return op_finished(kept);
}

Word op_backwards(Game *g, Word list) {
    Word *out = allocate(g, length(list)) + length(list);
    EACH(item, g, list)
        *--out = *item;
    return list_of(g, out, length(list));
}

Word op_distinct(Game *g, Word list) {
    if (length(list) < 2)
        return list;
    Set found = {0};
    EACH(item, g, list)
        number_in(g, &found, *item, true);
    return list_of(g, found.keys, found.count);
}

Word op_flatten(Game *g, Word lists) {
    Word count = 0;
    EACH(inner, g, lists)
        count += length(*inner);
    Word *first = allocate(g, at_most_max_list(g, count)), *out = first;
    EACH(inner, g, lists)
        out = copy_to(out, items(g, *inner), length(*inner));
    return list_of(g, first, count);
}

Word op_step_round(Game *g, Word item, Word ring, Word places) {
    Word at = op_position(g, item, ring);
    if (!at)
        fault(g);
    return items(g, ring)[op_modulo(g, at - 1 + places, length(ring))];
}

Word op_rotate(Game *g, Word ring, Word item) {
    Word start = op_position(g, item, ring) - 1;
    return start > 0 ? op_join(g, slice(ring, start, length(ring) - start), slice(ring, 0, start)) : ring;
}

Word op_subsets(Game *g, Word list, Word size) {
    Word all = length(list), count = 1;
    size = op_greatest_of(0, op_least_of(size, all));
    for (Word at = 0; at < op_least_of(size, all - size); at++)
        count = at_most_max_list(g, count * (all - at) / (at + 1));
    at_most_max_list(g, count * (size + 1));
    Word *subsets = allocate(g, count), *picks = items(g, op_number_range(g, 0, size - 1));
    for (Word made = 0; made < count; made++) {
        Word *subset = allocate(g, size), last = size - 1;
        for (Word at = 0; at < size; at++)
            subset[at] = items(g, list)[picks[at]];
        subsets[made] = list_of(g, subset, size);
        while (last > 0 && picks[last] == all - size + last)
            last--;
        for (Word at = op_greatest_of(0, last); at < size; at++)
            picks[at] = at == last ? picks[at] + 1 : picks[at - 1] + 1;
    }
    return list_of(g, subsets, count);
}

static Word in_order(Game *g, Word keyed, int direction) {
    Word list = op_list(g, length(keyed), items(g, keyed));
    sort_by_key(g, items(g, list), length(list), direction);
    EACH(each, g, list)
        *each = second_of(g, *each);
    return list;
}

Word op_ascending(Game *g, Word keyed) { return in_order(g, keyed, 1); }

Word op_descending(Game *g, Word keyed) { return in_order(g, keyed, -1); }

static Word tied(Game *g, Word keyed, Word direction) {
    Word best = extreme(g, keyed, 0, direction), found = op_room_for(g, keyed);
    EACH(each, g, keyed) {
        if (equal(g, first_of(g, *each), first_of(g, best)))
            found = op_grown(g, found, second_of(g, *each));
    }
    return op_finished(found);
}

Word op_highest(Game *g, Word keyed) { return tied(g, keyed, 1); }

Word op_lowest(Game *g, Word keyed) { return tied(g, keyed, -1); }
