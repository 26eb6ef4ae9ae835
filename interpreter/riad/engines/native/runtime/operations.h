// The operations of ir/ops.py that the emitter doesn't write out, each as `op_` and its name.
#ifndef RIAD_OPERATIONS_H
#define RIAD_OPERATIONS_H

#include "game.h"

// ---- Tables. A row that is missing, in a table with no default, holds NO_ROW.

#define NO_ROW INT64_MIN

static inline Word dense_row(Game *g, Word key, Word first_key, Word count, Word table) {
    if ((uint64_t)(key - first_key) >= (uint64_t)count)
        fault(g);
    return g->words[table + key - first_key];
}

static inline Word patchy_row(Game *g, Word key, Word first_key, Word count, Word table, Word otherwise) {
    Word value = (uint64_t)(key - first_key) < (uint64_t)count ? g->words[table + key - first_key] : otherwise;
    if (value == NO_ROW)
        fault(g);
    return value;
}

Word sorted_row(Game *g, Word key, Word keys, Word values, Word otherwise);

// ---- Numbers

static inline Word bounded(Game *g, Word number) {
    if ((uint64_t)(number + MAX_NUMBER) > 2 * (uint64_t)MAX_NUMBER)
        fault(g);
    return number;
}

static inline Word op_add(Game *g, Word left, Word right) { return bounded(g, left + right); }
static inline Word op_subtract(Game *g, Word left, Word right) { return bounded(g, left - right); }
static inline Word op_magnitude(Word number) { return number < 0 ? -number : number; }
static inline Word op_least_of(Word left, Word right) { return left < right ? left : right; }
static inline Word op_greatest_of(Word left, Word right) { return left > right ? left : right; }
Word op_multiply(Game *g, Word left, Word right);
Word op_modulo(Game *g, Word number, Word divisor);
Word op_divide_down(Game *g, Word number, Word divisor);
Word op_divide_up(Game *g, Word number, Word divisor);
Word op_number_sum(Game *g, Word numbers);

// The players' ids run from 1.
static inline Word op_present(Game *g, Word player, Word players) {
    if ((uint64_t)(player - 1) >= (uint64_t)length(players))
        fault(g);
    return player;
}

static inline Word op_some_zone(Game *g, Word slot) {
    if (!slot)
        fault(g);
    return slot;
}

// ---- Lists

static inline Word op_room_for(Game *g, Word list) { return LIST_TAG | (allocate(g, length(list)) - g->words) << 32; }
static inline Word op_finished(Word list) { return length(list) ? list : 0; }

static inline Word op_empty_cell(Game *g) {
    Word *cell = allocate(g, 1);
    *cell = DECLINED;
    return list_of(g, cell, 1);
}

static inline Word op_kept(Game *g, Word cell, Word value) { return *items(g, cell) = value; }

static inline Word op_grown(Game *g, Word list, Word item) {
    items(g, list)[length(list)] = item;
    return list + 1;
}

static inline Word op_first_item(Game *g, Word list, Word fallback) { return list ? items(g, list)[0] : fallback; }

static inline Word op_last_item(Game *g, Word list, Word fallback) {
    return list ? items(g, list)[length(list) - 1] : fallback;
}

static inline Word op_item_at(Game *g, Word list, Word position) {
    return dense_row(g, position, 1, length(list), offset_of(list));
}

static inline Word op_metered_flat(Game *g, Word list) {
    if (length(list) >= FREE_ITEMS)
        spend(g, length(list));
    return list;
}

static inline Word op_per_item(Game *g, Word list, Word steps) {
    spend(g, length(list) * steps);
    return list;
}

Word op_list(Game *g, Word count, const Word *first);
Word op_metered(Game *g, Word list);
Word op_join(Game *g, Word left, Word right);
Word op_pushed(Game *g, Word left, Word right);
Word op_but_last(Game *g, Word list);
Word op_small(Game *g, Word lists);
Word op_number_range(Game *g, Word low, Word high);
Word op_same(Game *g, Word left, Word right);
Word op_order_of(Game *g, Word left, Word right);
Word op_in(Game *g, Word item, Word list);
Word op_occurrences(Game *g, Word list, Word item);
Word op_position(Game *g, Word item, Word list);
Word op_any_true(Game *g, Word flags);
Word op_all_true(Game *g, Word flags);
Word op_least(Game *g, Word list, Word fallback);
Word op_greatest(Game *g, Word list, Word fallback);
Word op_first_items(Game *g, Word list, Word count);
Word op_last_items(Game *g, Word list, Word count);
Word op_list_plus(Game *g, Word left, Word right);
Word op_list_minus(Game *g, Word left, Word right);
Word op_backwards(Game *g, Word list);
Word op_distinct(Game *g, Word list);
Word op_flatten(Game *g, Word lists);
Word op_step_round(Game *g, Word item, Word ring, Word places);
Word op_rotate(Game *g, Word ring, Word item);
Word op_subsets(Game *g, Word list, Word size);
Word op_ascending(Game *g, Word keyed);
Word op_descending(Game *g, Word keyed);
Word op_highest(Game *g, Word keyed);
Word op_lowest(Game *g, Word keyed);

// ---- graphs.c

Word op_reach(Game *g, Word links, Word first, Word starts, Word allowed, Word steps);
Word op_regions(Game *g, Word links, Word first, Word places);
Word op_shortest_path(Game *g, Word links, Word first, Word ends, Word allowed, Word lengths);
Word op_longest_trail(Game *g, Word ends, Word first, Word edges, Word lengths, Word stops);

// ---- Costs and payments

Word op_cost_of(Game *g, Word unit, Word count);
Word op_cost_of_any(Game *g, Word units, Word count);
Word op_cost_plus(Game *g, Word left, Word right);
Word op_cost_minus(Game *g, Word left, Word right);
Word op_cost_times(Game *g, Word cost, Word factor);
Word op_cost_sum(Game *g, Word costs);
Word op_amount_in(Game *g, Word cost, Word unit);
Word op_cost_total(Game *g, Word cost);
Word op_has_discount(Game *g, Word cost);
Word op_discounted(Game *g, Word cost);
Word op_widened(Game *g, Word cost, Word substitutes);
Word op_is_open(Game *g, Word cost);
Word op_narrowed(Game *g, Word cost, Word unit);
Word op_payable(Game *g, Word player, Word cost, Word substitutes);
Word op_means(Game *g, Word player, Word cost);
Word op_splits(Game *g, Word player, Word cost);

// ---- Pieces, chance, and the rest

Word op_holder(Game *g, Word piece);
Word op_in_box(Game *g, Word piece);
Word op_face_up(Game *g, Word piece);
Word op_unalike(Game *g, Word things);
void op_move(Game *g, Word actor, Word pieces, Word to, Word on_top);
void op_draw(Game *g, Word actor, Word count, Word source, Word to, Word exactly);
void op_shuffle(Game *g, Word actor, Word slot);
void op_show(Game *g, Word actor, Word pieces, Word to_all);
Word op_roll(Game *g, Word source, Word list);
Word op_by_chance(Game *g, Word source, Word hits, Word out_of);
void op_score(Game *g, Word player, Word amount, Word reason);
void op_end_secrets(Game *g);

#endif
