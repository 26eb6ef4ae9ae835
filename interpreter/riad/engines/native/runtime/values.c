// Comparing, hashing, sorting and looking up values of any shape.
#include "runtime.h"
#include <string.h>

enum { FEW = 16 }; // so many are quicker to go through than to hash, and to sort by insertion

uint64_t scrambled(uint64_t number) {
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9u;
    number = (number ^ number >> 27) * 0x94D049BB133111EBu;
    return number ^ number >> 31;
}

uint64_t hash_of(Game *g, Word value) {
    if (!is_list(value))
        return scrambled((uint64_t)value);
    check_stack(g);
    uint64_t hash = GAMMA;
    EACH(item, g, value)
        hash = scrambled(hash + (is_list(*item) ? hash_of(g, *item) : (uint64_t)*item)) + GAMMA;
    return hash;
}

Word size_of(Game *g, Word list) {
    Word size = length(list);
    if (list && (!first_of(g, list) || is_list(first_of(g, list)))) {
        check_stack(g);
        EACH(item, g, list)
            size += is_list(*item) ? size_of(g, *item) : 0;
    }
    return size;
}

Word op_same(Game *g, Word left, Word right) {
    return left == right || (length(left) == length(right) && !op_order_of(g, left, right));
}

Word op_order_of(Game *g, Word left, Word right) {
    if (!is_list(left) && !is_list(right))
        return (left > right) - (left < right);
    if (!is_list(left) || !is_list(right))
        return is_list(left) ? 1 : -1;
    check_stack(g);
    const Word *one = items(g, left), *other = items(g, right);
    for (Word at = 0, shared = op_least_of(length(left), length(right)); at < shared; at++) {
        Word order = one[at] == other[at] ? 0 : op_order_of(g, one[at], other[at]);
        if (order)
            return order;
    }
    return (length(left) > length(right)) - (length(left) < length(right));
}

// The place in the index of the key's number from 1, or else of the 0 where that would go.
static Word *entry_for(Game *g, const Set *set, Word key) {
    for (uint64_t at = hash_of(g, key);; at++) {
        Word *entry = set->index + (at & (uint64_t)(2 * set->capacity - 1));
        if (!*entry || equal(g, set->keys[*entry - 1], key))
            return entry;
    }
}

static void enlarge(Game *g, Set *set) {
    set->capacity = set->capacity ? 4 * set->capacity : FEW;
    Word *keys = allocate(g, set->capacity);
    for (Word at = 0; at < set->count; at++)
        keys[at] = set->keys[at];
    set->keys = keys;
    if (set->capacity > FEW) {
        set->index = zeroed(g, 2 * set->capacity);
        for (Word at = 0; at < set->count; at++)
            *entry_for(g, set, keys[at]) = at + 1;
    }
}

// Where the key stands among the set's, from 0. One that isn't there is added, or else gives -1.
Word number_in(Game *g, Set *set, Word key, bool add) {
    if (add && set->count == set->capacity)
        enlarge(g, set);
    if (set->index) {
        Word *entry = entry_for(g, set, key);
        if (*entry || !add)
            return *entry - 1;
        *entry = set->count + 1;
    } else {
        for (Word at = 0; at < set->count; at++)
            if (equal(g, set->keys[at], key))
                return at;
        if (!add)
            return -1;
    }
    set->keys[set->count] = key;
    return set->count++;
}

// With a direction of 0 the words are plain numbers, and otherwise lists that begin with their keys.
static inline bool goes_after(Game *g, Word one, Word other, int direction) {
    if (!direction)
        return one > other;
    Word key = first_of(g, one), rival = first_of(g, other);
    Word order = is_list(key) || is_list(rival) ? op_order_of(g, key, rival) : (key > rival) - (key < rival);
    return order == direction;
}

static void merge_sort(Game *g, Word *words, Word count, int direction, Word *spare) {
    if (count <= FEW) {
        for (Word next = 1; next < count; next++) {
            Word word = words[next], at = next;
            for (; at && goes_after(g, words[at - 1], word, direction); at--)
                words[at] = words[at - 1];
            words[at] = word;
        }
        return;
    }
    Word half = count / 2;
    merge_sort(g, words, half, direction, spare);
    merge_sort(g, words + half, count - half, direction, spare);
    memcpy(spare, words, (size_t)half * sizeof(Word));
    for (Word left = 0, right = half, out = 0; left < half; out++)
        words[out] =
            right < count && goes_after(g, spare[left], words[right], direction) ? words[right++] : spare[left++];
}

// Those with equal keys keep their order.
void sort_by_key(Game *g, Word *pairs, Word count, int direction) {
    merge_sort(g, pairs, count, direction, allocate(g, count > FEW ? count / 2 : 0));
}

void sort_numbers(Game *g, Word *numbers, Word count) { sort_by_key(g, numbers, count, 0); }

Word sorted_row(Game *g, Word key, Word keys, Word values, Word otherwise) {
    for (Word low = 0, high = length(keys); low < high;) {
        Word middle = (low + high) / 2, order = op_order_of(g, key, items(g, keys)[middle]);
        if (!order)
            return items(g, values)[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    if (otherwise == NO_ROW)
        fault(g);
    return otherwise;
}
