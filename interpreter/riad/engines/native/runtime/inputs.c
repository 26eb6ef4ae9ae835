// From what a seat knows of a position to the net's inputs, as bots/counting.py does. Only what has changed is read.
//
// Readers add what lies in a slot or a frame to counters, and each rung of a counter is an input.
#include "bots.h"
#include <string.h>

enum { LARGEST = 1 << 30, LOAD_STEPS = 8, FEW_RUNGS = 8 };
enum { WORK_OF_COMPARING = 150, WORK_OF_ADDING = 6, WORK_OF_AN_INPUT = 25 };

typedef struct {
    Game *g;
    Minds *minds;
    View *view;
    const Word *slots;
    Word viewer, sign, dirty, touched, additions;
} Count;

static void add(Count *count, Word counter, Word owner, Word amount) {
    Word at = counter * count->minds->inputs.owners_per_counter + owner, *change = count->minds->changes + at;
    // The lowest bit says that the counter is listed.
    if (!*change)
        count->minds->touched[count->touched++] = (int32_t)at;
    *change = (*change + 2 * count->sign * amount) | 1;
    count->additions++;
}

static Word clamped(Word number, Word low, Word high) { return op_least_of(op_greatest_of(number, low), high); }

static bool knows(const Count *count, Word thing) {
    return !is_piece(count->g, thing) || count->slots[count->g->rules.pieces_slot + thing] >> count->viewer & 1;
}

// Pairs of a counter and an amount, for a thing that the viewer can tell. Gives where they end.
static const int32_t *details_of(const Count *count, const Reader *reader, Word thing, const int32_t **first) {
    const int32_t *details = count->minds->inputs.details;
    if ((uint64_t)(thing - reader->first_thing) >= (uint64_t)reader->things || !knows(count, thing))
        return *first = details;
    const int32_t *bounds = details + reader->details + (thing - reader->first_thing);
    *first = details + bounds[0];
    return details + bounds[1];
}

static void count_item(Count *count, const Reader *reader, Word owner, Word item) {
    Word players = length(count->slots[PLAYERS]);
    const int32_t *detail, *end;
    if (reader->shape == NUMBERS) {
        add(count, reader->counter + 1, owner, clamped(item, -LARGEST, LARGEST));
        if (item >= 0 && item < reader->things)
            add(count, reader->counter + 2 + item, owner, 1);
    } else if (reader->shape == SEATS && item >= 1 && item <= players) {
        add(count, reader->counter + (owner ? (item + players - owner) % players : 0), owner ? owner : item, 1);
    } else if (reader->shape == THINGS || reader->shape == TOP) {
        for (end = details_of(count, reader, item, &detail); detail < end; detail += 2)
            add(count, reader->counter + detail[0], owner, detail[1]);
    } else if (reader->shape == LOADS) {
        for (end = details_of(count, reader, item, &detail); detail < end; detail += 2) {
            Word load = count->slots[reader->via + item];
            for (Word step = clamped(is_list(load) ? length(load) : load, 0, LOAD_STEPS); step--;)
                add(count, reader->counter + detail[0] * LOAD_STEPS + step, owner, 1);
        }
    }
}

static void count_value(Count *count, const Reader *reader, Word owner, Word value) {
    if (!value)
        return;
    if (reader->shape == NUMBER) {
        add(count, reader->counter, owner, is_list(value) ? length(value) : clamped(value, -LARGEST, LARGEST));
        return;
    }
    if (reader->shape == THINGS || reader->shape == NUMBERS)
        add(count, reader->counter, owner, is_list(value) ? length(value) : value != DECLINED);
    if (!is_list(value))
        count_item(count, reader, owner, value);
    EACH(item, count->g, is_list(value) ? value : 0)
        count_item(count, reader, owner, *item);
}

static bool sees(const Count *count, const Reader *reader, Word owner) {
    return reader->viewers == ALL || (reader->viewers == OWNER && owner == count->viewer);
}

static Word lead_on_best(const Count *count) {
    const Word *points = count->slots + count->g->rules.points_slot;
    Word best = -MAX_NUMBER, players = length(count->slots[PLAYERS]);
    for (Word rival = 1; rival <= players; rival++)
        best = rival == count->viewer ? best : op_greatest_of(best, points[rival]);
    return players > 1 ? points[count->viewer] - best : 0;
}

static void count_slot(Count *count, Word slot) {
    const Inputs *inputs = &count->minds->inputs;
    Word owner = inputs->owners[slot], value = count->slots[slot];
    if (owner > length(count->slots[PLAYERS]))
        return;
    const Reader *end = inputs->readers + inputs->slot_readers[slot + 1];
    for (const Reader *reader = inputs->readers + inputs->slot_readers[slot]; value && reader < end; reader++) {
        if (!sees(count, reader, owner))
            continue;
        if (reader->shape == LEAD) {
            add(count, reader->counter, 0, clamped(lead_on_best(count), -LARGEST, LARGEST));
        } else if (reader->shape == TOP) {
            count_item(count, reader, owner, first_of(count->g, value));
        } else if (reader->via && reader->shape != LOADS) {
            EACH(piece, count->g, value)
                count_value(count, reader, owner, knows(count, *piece) ? count->slots[reader->via + *piece] : 0);
        } else {
            count_value(count, reader, owner, value);
        }
    }
}

// A point's readers come in three runs: for its frame while it waits, while it runs, and for the answer given there.
enum { WAITING, RUNNING, ANSWERED, RUNS };

static void count_frame(Count *count, Word frame, Word run) {
    const Inputs *inputs = &count->minds->inputs;
    const Word *locals = items(count->g, frame);
    Word point = inputs->first_points[locals[0] & ((1 << ROUTINE_BITS) - 1)] + (locals[0] >> ROUTINE_BITS);
    Word owner = locals[1] >= 1 && locals[1] <= length(count->slots[PLAYERS]) ? locals[1] : 0;
    const int32_t *bounds = inputs->point_readers + point * RUNS + run;
    for (const Reader *reader = inputs->readers + bounds[0]; reader < inputs->readers + bounds[1]; reader++) {
        Word value = reader->at ? locals[reader->at] : count->slots[LAST_ANSWER];
        if (reader->loops)
            value = list_at(offset_of(value) + locals[reader->at + 1], length(value) - locals[reader->at + 1]);
        if (reader->shape == PRESENCE)
            add(count, reader->counter, owner, 1);
        else if (sees(count, reader, owner))
            count_value(count, reader, reader->shape == SEATS ? 0 : owner, value);
    }
}

// The lowest frames, which are `shared` with the position that this one is compared with, are left out.
static void count_stack(Count *count, Word shared) {
    Word stack = count->slots[STACK], is_halted = count->slots[HALTED_BY];
    for (Word at = 0; at < length(stack) - shared; at++)
        count_frame(count, items(count->g, stack)[at], is_halted && !at ? RUNNING : WAITING);
    if (is_halted)
        count_frame(count, count->slots[LAST_FRAME], ANSWERED);
}

// While choices are secret, a seat sees all but its own things as they were before.
static const Word *known_to(Game *g, Minds *minds, Word player) {
    if (!g->words[TOGETHER])
        return g->words;
    Word *known = memcpy(minds->known, items(g, g->words[TOGETHER]), (size_t)g->rules.slot_count * sizeof(Word));
    for (Word slot = PLAYERS; slot < g->rules.slot_count; slot++) {
        Word piece = minds->inputs.bearers[slot];
        if (known[slot] != g->words[slot] && (piece ? op_holder(g, piece) : minds->inputs.owners[slot]) == player)
            known[slot] = g->words[slot];
    }
    if (g->words[TO_MOVE] == player)
        known[STACK] = g->words[STACK], known[TO_MOVE] = player;
    return known;
}

static void mark_dirty(Count *count, Word slot, Word stamp) {
    Word *mark = count->g->words + count->g->rules.marks + slot;
    if (*mark != stamp)
        count->minds->dirty[count->dirty++] = (int32_t)slot;
    *mark = stamp;
}

// Lists the slots to be counted anew. Gives whether the viewer has learned or lost where some piece is.
static bool find_dirty(Count *count, const Word *old, const Word *now) {
    Game *g = count->g;
    Word stamp = new_stamp(g), slots = g->rules.slot_count, pieces = g->rules.pieces_slot;
    bool has_learned = false;
    mark_dirty(count, TO_MOVE, stamp);
    mark_dirty(count, HALTED_BY, stamp);
    for (Word first = PLAYERS; first < slots; first += LANES) {
        Word differs = 0;
        for (Word at = first; at < first + LANES; at++) // both arrays have words to spare
            differs |= old[at] ^ now[at];
        for (Word slot = first; differs && slot < op_least_of(slots, first + LANES); slot++) {
            Word piece = count->minds->inputs.bearers[slot];
            if (old[slot] == now[slot])
                continue;
            if (piece) {
                mark_dirty(count, place_in(old[pieces + piece]), stamp);
                mark_dirty(count, place_in(now[pieces + piece]), stamp);
                has_learned |= slot == pieces + piece && (old[slot] ^ now[slot]) >> count->viewer & 1;
            }
            if ((uint64_t)(slot - g->rules.points_slot) <= (uint64_t)length(now[PLAYERS]))
                mark_dirty(count, PLAYERS, stamp);
            mark_dirty(count, slot, stamp);
        }
    }
    EACH(slot, g, has_learned ? g->rules.referring_slots : 0)
        mark_dirty(count, *slot, stamp);
    return has_learned;
}

static Word shared_frames(Game *g, const Word *old, const Word *now) {
    Word one = length(old[STACK]), other = length(now[STACK]), shared = 0;
    Word most = op_least_of(one - !!old[HALTED_BY], other - !!now[HALTED_BY]);
    while (shared < most && items(g, old[STACK])[one - 1 - shared] == items(g, now[STACK])[other - 1 - shared])
        shared++;
    return shared;
}

static Word height_at(const Rung *rung, Word count) {
    Word climbed = WHOLE_INPUT * (clamped(count, rung->low, rung->high) - clamped(0, rung->low, rung->high));
    return rung->high - rung->low == 1 ? climbed : (int32_t)climbed / (rung->high - rung->low);
}

// A seat's own inputs and the shared ones count once for each rival, so that the rivals' come to their mean.
static void climb(const Count *count, Word at, Word from, Word to, Word players, uint32_t *sums) {
    const Inputs *inputs = &count->minds->inputs;
    const Counter *counter = inputs->counters + (uint32_t)at / (uint32_t)inputs->owners_per_counter;
    Word owner = (uint32_t)at % (uint32_t)inputs->owners_per_counter, rivals = op_greatest_of(1, players - 1);
    Word low = op_least_of(from, to), high = op_greatest_of(from, to);
    for (Word number = clamped(low, 0, FEW_RUNGS); number < counter->rungs; number++) {
        const Rung *rung = inputs->rungs + number;
        if (low >= 0 && rung->low >= high)
            break;
        Word amount = high > rung->low && low < rung->high ? height_at(rung, to) - height_at(rung, from) : 0;
        Word feature = counter->feature + number;
        if (!amount)
            continue;
        count->minds->work += WORK_OF_AN_INPUT;
        if (!owner || owner == count->viewer) {
            add_input(count->view, feature, amount * rivals, sums);
            continue;
        }
        add_input(count->view, feature + inputs->view_stride, amount, sums);
        if (players > 2 && (counter->by_seat || count->view->net->all_by_seat)) {
            Word seats_on = (owner + players - count->viewer) % players;
            add_input(count->view, feature + (1 + seats_on) * inputs->view_stride, amount * rivals, sums);
        }
    }
}

// Brings the sums from the position that was last seen to this one. If they are the view's own, it has seen this one.
static void compare(Game *g, Minds *minds, View *view, const Word *now, uint32_t *sums) {
    Count count = {.g = g, .minds = minds, .view = view, .viewer = view->player};
    Word shared = find_dirty(&count, view->seen, now) ? 0 : shared_frames(g, view->seen, now);
    for (count.sign = -1; count.sign <= 1; count.sign += 2) {
        count.slots = count.sign < 0 ? view->seen : now;
        for (Word at = 0; at < count.dirty; at++)
            count_slot(&count, minds->dirty[at]);
        count_stack(&count, shared);
    }
    Word players = op_greatest_of(length(now[PLAYERS]), length(view->seen[PLAYERS]));
    for (const int32_t *at = minds->touched; at < minds->touched + count.touched; at++) {
        Word change = minds->changes[*at] >> 1;
        minds->changes[*at] = 0;
        if (change)
            climb(&count, *at, view->counts[*at], view->counts[*at] + change, players, sums);
        if (change && sums == view->sums)
            view->counts[*at] += change, view->hash += (uint64_t)change * scrambled((uint64_t)*at + GAMMA);
    }
    if (sums == view->sums)
        memcpy(view->seen, now, (size_t)g->rules.slot_count * sizeof(Word));
    minds->work += WORK_OF_COMPARING + g->rules.slot_count / 3 + WORK_OF_ADDING * count.additions;
}

// The position's lists must stay where they are until the view looks again, or forgets.
void look(Game *g, Minds *minds, View *view) { compare(g, minds, view, known_to(g, minds, view->player), view->sums); }

// For a position that the seat can't tell from the one that it last saw.
void take_as_seen(Game *g, Minds *minds, View *view) {
    memcpy(view->seen, known_to(g, minds, view->player), (size_t)g->rules.slot_count * sizeof(Word));
}

void glance(Game *g, Minds *minds, View *view, uint32_t *sums) {
    memcpy(sums, view->sums, sizeof view->sums);
    compare(g, minds, view, known_to(g, minds, view->player), sums);
}

void forget(Game *g, Minds *minds, View *view) {
    if (view->seen[PLAYERS])
        compare(g, minds, view, memset(minds->known, 0, (size_t)g->rules.slot_count * sizeof(Word)), view->sums);
}
