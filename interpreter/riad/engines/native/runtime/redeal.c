// As engines/python/redeal.py, draw for draw.
#include "runtime.h"

// The unknown pieces, the lots that they lie in, and who is housed where. Pieces and lots go by their places here.
typedef struct {
    Word count, lot_count;
    Word *pieces, *lots;
    Word *reach; // by piece: a list of the lots where it may lie, the same list for one origin
    Word *homes; // by piece
    Word *room;  // by lot
} Deal;

Word swapped(Game *g, Word value, const Word *swaps) {
    if (!is_list(value))
        return is_piece(g, value) && swaps[value] ? swaps[value] : value;
    check_stack(g);
    Word copy = op_list(g, length(value), items(g, value));
    EACH(item, g, copy)
        *item = swapped(g, *item, swaps);
    return copy;
}

// The lots that the pieces lie in or, with another shift and mask, their zones: in order, and each once.
static Word sorted_parts(Game *g, const Deal *deal, int shift, Word mask) {
    Set found = {0};
    for (Word at = 0; at < deal->count; at++)
        number_in(g, &found, word_of(g, deal->pieces[at]) >> shift & mask, true);
    sort_numbers(g, found.keys, found.count);
    return list_of(g, found.keys, found.count);
}

static Word reached(Game *g, const Deal *deal, Word origin) {
    Word count = length(g->words[LOTS]), *found = zeroed(g, count + 1);
    found[origin] = true;
    for (Word lot = origin + 1; lot <= count; lot++)
        EACH(parent, g, first_of(g, items(g, g->words[LOTS])[lot - 1]))
            found[lot] |= found[*parent];
    Word reach = op_room_for(g, list_at(0, deal->lot_count));
    for (Word at = 0; at < deal->lot_count; at++)
        reach = found[deal->lots[at]] ? op_grown(g, reach, at) : reach;
    return reach;
}

static void find_reach(Game *g, Deal *deal, Word player) {
    Word lots = g->words[LOTS], *origins = zeroed(g, g->rules.thing_count), *by_origin = zeroed(g, length(lots) + 1);
    EACH(lot, g, lots) {
        EACH(each, g, second_of(g, *lot))
            if (*each >> player & 1)
                origins[*each >> PLACE_SHIFT] = lot - items(g, lots) + 1;
    }
    deal->reach = allocate(g, deal->count);
    for (Word at = 0; at < deal->count; at++) {
        Word origin = origins[deal->pieces[at]];
        deal->reach[at] = by_origin[origin] = by_origin[origin] ? by_origin[origin] : reached(g, deal, origin);
    }
}

static bool make_room(Game *g, Deal *deal, Word piece, Word *tried) {
    check_stack(g);
    EACH(lot, g, deal->reach[piece]) {
        if (tried[*lot])
            continue;
        tried[*lot] = true;
        bool found = deal->room[*lot];
        deal->room[*lot] -= found;
        for (Word other = 0; !found && other < deal->count; other++)
            found = deal->homes[other] == *lot && make_room(g, deal, other, tried);
        if (found) {
            deal->homes[piece] = *lot;
            return true;
        }
    }
    return false;
}

static void house(Game *g, Deal *deal, Word piece, uint64_t *stream) {
    Word free = 0;
    EACH(lot, g, deal->reach[piece])
        free += deal->room[*lot];
    if (!free) {
        if (!make_room(g, deal, piece, zeroed(g, deal->lot_count)))
            fault(g);
        return;
    }
    const Word *lot = items(g, deal->reach[piece]);
    for (Word pick = below(stream, free); (pick -= deal->room[*lot]) >= 0;)
        lot++;
    deal->room[deal->homes[piece] = *lot]--;
}

static void share_out(Game *g, Deal *deal, uint64_t *stream) {
    enum { EXCHANGES = 12 };
    Word *roaming = allocate(g, deal->count), count = 0, *homes = deal->homes = allocate(g, deal->count);
    bool competing = false;
    for (Word at = 0; at < deal->count; at++) {
        homes[at] = length(deal->reach[at]) == 1 ? first_of(g, deal->reach[at]) : -1;
        if (homes[at] >= 0 && --deal->room[homes[at]] < 0)
            fault(g);
        if (homes[at] < 0) {
            roaming[count++] = at;
            competing |= deal->reach[at] != deal->reach[roaming[0]];
        }
    }
    for (Word at = 0; at < count; at++)
        house(g, deal, roaming[at], stream);
    for (Word left = competing ? EXCHANGES * count : 0; left--;) {
        Word one = roaming[below(stream, count)], other = roaming[below(stream, count)], home = homes[one];
        if (op_in(g, homes[other], deal->reach[one]) && op_in(g, home, deal->reach[other]))
            homes[one] = homes[other], homes[other] = home;
    }
}

// By lot, a list of the pieces that now lie in its places. `lot_of` has each unknown piece's lot, from 1.
static Word *places_of(Game *g, const Deal *deal, const Word *lot_of, Word zones) {
    Word *places = allocate(g, deal->lot_count);
    for (Word lot = 0; lot < deal->lot_count; lot++)
        places[lot] = op_room_for(g, list_at(0, deal->room[lot]));
    EACH(zone, g, zones) {
        Word held = *zone ? g->words[*zone] : list_of(g, deal->pieces, deal->count);
        EACH(piece, g, held) {
            if (lot_of[*piece] && place_in(word_of(g, *piece)) == *zone)
                places[lot_of[*piece] - 1] = op_grown(g, places[lot_of[*piece] - 1], *piece);
        }
    }
    return places;
}

static Word *swaps_for(Game *g, const Deal *deal, const Word *places, uint64_t *stream) {
    Word *swaps = zeroed(g, g->rules.thing_count), *dealt = allocate(g, deal->lot_count);
    for (Word lot = 0; lot < deal->lot_count; lot++)
        dealt[lot] = op_room_for(g, places[lot]);
    for (Word at = 0; at < deal->count; at++)
        dealt[deal->homes[at]] = op_grown(g, dealt[deal->homes[at]], deal->pieces[at]);
    for (Word lot = 0; lot < deal->lot_count; lot++) {
        Word *pieces = items(g, dealt[lot]);
        for (Word last = length(dealt[lot]) - 1; last > 0; last--) {
            Word other = below(stream, last + 1), piece = pieces[last];
            pieces[last] = pieces[other], pieces[other] = piece;
        }
        EACH(old, g, places[lot])
            swaps[*old] = *pieces++;
    }
    return swaps;
}

static void move_belongings(Game *g, const Deal *deal, const Word *swaps) {
    const Word *before = items(g, snapshot(g));
    for (Word at = 0; at < deal->count; at++) {
        const Word *target = items(g, thing_at(g, swaps[deal->pieces[at]])->own_slots);
        EACH(source, g, thing_at(g, deal->pieces[at])->own_slots) {
            Word slot = *target++, is_zone = g->words[g->rules.zones + slot];
            if (equal(g, before[*source], before[slot]))
                continue;
            g->words[slot] = before[*source];
            EACH(piece, g, is_zone ? g->words[slot] : 0) {
                Word word = word_of(g, *piece) & ~((Word)PLACE << PLACE_SHIFT);
                g->words[g->rules.pieces_slot + *piece] = word | slot << PLACE_SHIFT;
            }
        }
    }
}

static Word as_seen_by(Game *g, Word player) {
    Word lots = op_room_for(g, g->words[LOTS]);
    EACH(lot, g, g->words[LOTS]) {
        Word parents = op_list(g, length(first_of(g, *lot)), items(g, first_of(g, *lot)));
        Word seen = op_room_for(g, second_of(g, *lot));
        EACH(each, g, second_of(g, *lot)) {
            seen = *each >> player & 1 ? op_grown(g, seen, (*each & ~(Word)KNOWN) | g->rules.everybody) : seen;
        }
        sort_numbers(g, items(g, parents), length(parents));
        sort_numbers(g, items(g, seen), length(seen));
        lots = op_grown(g, lots, pair(g, parents, op_finished(seen)));
    }
    return op_finished(lots);
}

static void carry_out(Game *g, const Deal *deal, const Word *swaps, Word zones) {
    Word *words = allocate(g, deal->count);
    for (Word at = 0; at < deal->count; at++)
        words[at] = word_of(g, deal->pieces[at]);
    for (Word at = 0; at < deal->count; at++) {
        g->words[g->rules.pieces_slot + swaps[deal->pieces[at]]] = words[at];
        count_token(g, deal->pieces[at], place_in(words[at]), -1);
        count_token(g, swaps[deal->pieces[at]], place_in(words[at]), 1);
    }
    EACH(zone, g, zones)
        if (*zone)
            g->words[*zone] = swapped(g, g->words[*zone], swaps);
    EACH(slot, g, g->rules.referring_slots)
        g->words[*slot] = swapped(g, g->words[*slot], swaps);
    move_belongings(g, deal, swaps);
    for (Word at = 0; at < deal->count; at++)
        relight(g, deal->pieces[at]);
}

// Gives, by id, the piece that takes the place of each; 0 for those that stay.
const Word *redeal(Game *g, Word player, uint64_t *stream) {
    Deal deal = {.pieces = allocate(g, g->rules.piece_count)};
    for (Word piece = g->rules.first_piece; is_piece(g, piece); piece++)
        if (word_of(g, piece) >> LOT_SHIFT && !(word_of(g, piece) >> player & 1))
            deal.pieces[deal.count++] = piece;
    const Word *swaps = zeroed(g, g->rules.thing_count);
    if (deal.count) {
        Word lots = sorted_parts(g, &deal, LOT_SHIFT, -1), zones = sorted_parts(g, &deal, PLACE_SHIFT, PLACE);
        Word *lot_of = zeroed(g, g->rules.thing_count);
        deal.lots = items(g, lots), deal.lot_count = length(lots), deal.room = zeroed(g, deal.lot_count);
        for (Word at = 0; at < deal.count; at++) {
            lot_of[deal.pieces[at]] = op_position(g, word_of(g, deal.pieces[at]) >> LOT_SHIFT, lots);
            deal.room[lot_of[deal.pieces[at]] - 1]++;
        }
        const Word *places = places_of(g, &deal, lot_of, zones);
        find_reach(g, &deal, player);
        share_out(g, &deal, stream);
        swaps = swaps_for(g, &deal, places, stream);
        carry_out(g, &deal, swaps, zones);
    }
    g->words[LOTS] = as_seen_by(g, player);
    return swaps;
}
