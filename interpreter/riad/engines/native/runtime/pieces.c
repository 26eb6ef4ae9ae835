// As engines/python/pieces.py. The box is a zone too, at slot 0, which nobody sees into.
#include "runtime.h"

#define BELOW_LOT (((Word)1 << LOT_SHIFT) - 1)

static Word seated(Game *g) { return ((Word)2 << length(g->words[PLAYERS])) - 2; }
static void set_word(Game *g, Word piece, Word word) { put(g, g->rules.pieces_slot + piece, word); }

static Word place_of(Game *g, Word piece) { return is_piece(g, piece) ? place_in(word_of(g, piece)) : 0; }

Word op_holder(Game *g, Word piece) { return zone_at(g, place_of(g, piece))->owner; }

Word op_in_box(Game *g, Word piece) { return piece && !place_of(g, piece); }

Word op_face_up(Game *g, Word piece) { return is_piece(g, piece) && !(seated(g) & ~word_of(g, piece)); }

void relight(Game *g, Word piece) {
    const Thing *thing = thing_at(g, piece);
    const Zone *zone = zone_at(g, place_of(g, piece));
    for (Word player = 0; thing->live_bit && player <= length(g->words[PLAYERS]); player++) {
        Word slot = thing->live_slot + player, others = g->words[slot] & ~thing->live_bit;
        bool live = zone->active && (!player || !zone->owner || zone->owner == player);
        put(g, slot, live ? others | thing->live_bit : others);
    }
}

void count_token(Game *g, Word piece, Word place, Word change) {
    const Thing *thing = thing_at(g, piece);
    Word owner = zone_at(g, place)->owner;
    if (thing->stock_slot && owner && place == thing->hand_slot + owner)
        put(g, thing->stock_slot + owner, g->words[thing->stock_slot + owner] + change);
}

static void mix(Game *g, Word pieces, Word players) {
    if (!players)
        return;
    spend(g, length(pieces));
    Word lot = word_of(g, first_of(g, pieces)) >> LOT_SHIFT, all = seated(g);
    bool mixed = lot;
    EACH(piece, g, pieces)
        mixed &= word_of(g, *piece) >> LOT_SHIFT == lot && !(word_of(g, *piece) & players);
    if (mixed)
        return;
    Set parents = {0};
    Word entrants = op_room_for(g, pieces), joined = (length(g->words[LOTS]) + 1) << LOT_SHIFT;
    EACH(piece, g, pieces) {
        Word word = word_of(g, *piece);
        bool public = (word & all) == all || !(word >> LOT_SHIFT);
        Word knowers = public ? g->rules.everybody : word & players;
        if (!public)
            number_in(g, &parents, word >> LOT_SHIFT, true);
        entrants = knowers ? op_grown(g, entrants, *piece << PLACE_SHIFT | knowers) : entrants;
        set_word(g, *piece, (word & (BELOW_LOT ^ players)) | joined);
    }
    spend(g, length(g->words[LOTS]) / 8);
    Word record = pair(g, parents.count ? list_of(g, parents.keys, parents.count) : 0, op_finished(entrants));
    put(g, LOTS, op_join(g, g->words[LOTS], op_list(g, 1, &record)));
}

// The zone's pieces less those that are marked. Taking them from the top copies nothing.
static Word without_marked(Game *g, Word held, Word stamp) {
    const Word *marks = g->words + g->rules.marks + g->rules.pieces_slot;
    while (held && marks[first_of(g, held)] == stamp)
        held = op_last_items(g, held, length(held) - 1);
    Word *first = allocate(g, length(held)), *out = first;
    EACH(piece, g, held)
        out += marks[ *out = *piece] != stamp;
    return list_of(g, first, out - first);
}

void op_move(Game *g, Word actor, Word given, Word to, Word on_top) {
    Word *marks = g->words + g->rules.marks, stamp = new_stamp(g), viewers = zone_at(g, to)->viewers;
    if (is_imagined(g))
        foresee_sight(g, given, viewers);
    Word sources = op_room_for(g, given), pieces = op_room_for(g, given);
    EACH(piece, g, given) {
        if (!is_piece(g, *piece) || marks[g->rules.pieces_slot + *piece] == stamp)
            continue;
        Word word = word_of(g, *piece), source = place_in(word);
        sources = source && marks[source] != stamp ? op_grown(g, sources, source) : sources;
        marks[g->rules.pieces_slot + *piece] = marks[source] = stamp;
        pieces = op_grown(g, pieces, *piece);
        set_word(g, *piece, (word & ~((Word)PLACE << PLACE_SHIFT)) | to << PLACE_SHIFT | viewers);
        if (thing_at(g, *piece)->live_bit)
            relight(g, *piece);
        if (thing_at(g, *piece)->stock_slot)
            count_token(g, *piece, source, -1), count_token(g, *piece, to, 1);
    }
    pieces = op_finished(pieces);
    EACH(source, g, sources)
        put(g, *source, without_marked(g, g->words[*source], stamp));
    if (to)
        put(g, to, on_top ? op_join(g, pieces, g->words[to]) : op_join(g, g->words[to], pieces));
    EACH(source, g, sources) {
        const Zone *zone = zone_at(g, *source);
        Word players = g->rules.everybody & ~(zone->viewers | viewers | (Word)1 << actor);
        if (zone->jumbled && g->words[*source] && players)
            mix(g, op_join(g, g->words[*source], *source == to ? 0 : pieces), players);
    }
}

void op_draw(Game *g, Word actor, Word count, Word source, Word to, Word exactly) {
    if (exactly && length(g->words[source]) < count)
        fault(g);
    Word drawn = op_first_items(g, g->words[source], count);
    spend(g, length(drawn));
    op_move(g, actor, drawn, to, false);
}

void op_shuffle(Game *g, Word actor, Word slot) {
    (void)actor;
    const Zone *zone = zone_at(g, slot);
    spend(g, 4 * length(g->words[slot]));
    if (length(g->words[slot]) > 1) {
        put(g, slot, shuffled(g, zone->stream, g->words[slot]));
        mix(g, g->words[slot], g->rules.everybody & ~zone->viewers);
    }
}

void op_show(Game *g, Word actor, Word pieces, Word to_all) {
    Word viewers = to_all ? g->rules.everybody : (Word)1 << actor;
    if (is_imagined(g))
        foresee_sight(g, pieces, viewers);
    EACH(piece, g, pieces)
        if (is_piece(g, *piece))
            set_word(g, *piece, word_of(g, *piece) | viewers);
}

static void mark_all_in(Game *g, Word value, Word stamp) {
    if (is_list(value)) {
        check_stack(g);
        EACH(item, g, value)
            mark_all_in(g, *item, stamp);
    } else {
        g->words[g->rules.marks + value] = stamp;
    }
}

// What sets a thing apart from others that are alike. One that is `named` is unlike any.
static Word traits_of(Game *g, Word id, Word named) {
    const Thing *thing = thing_at(g, id);
    Word place = place_of(g, id), plain = thing->alike << 20 | place;
    if (!id || zone_at(g, place)->in_a_row || g->words[g->rules.marks + id] == named)
        return -id;
    if (!thing->own_slots)
        return plain;
    Word *traits = allocate(g, 1 + length(thing->own_slots)), *out = traits;
    *out++ = plain;
    EACH(slot, g, thing->own_slots)
        *out++ = g->words[*slot];
    return list_of(g, traits, out - traits);
}

static int knowers_of(Game *g, Word id) {
    return is_piece(g, id) ? __builtin_popcount((unsigned)(word_of(g, id) & KNOWN)) : 0;
}

Word op_unalike(Game *g, Word things) {
    Word *marks = g->words + g->rules.marks, stamp = new_stamp(g), latest = 0;
    bool repeats = false;
    EACH(id, g, things) {
        repeats |= marks[thing_at(g, *id)->alike] == stamp;
        marks[thing_at(g, *id)->alike] = stamp;
        latest = op_greatest_of(latest, *id);
    }
    if (!repeats)
        return things;
    Word named = new_stamp(g), *best = allocate(g, length(things));
    EACH(slot, g, thing_at(g, latest)->pointers)
        mark_all_in(g, g->words[*slot], named);
    Set sorts = {0};
    EACH(id, g, things) {
        Word known = sorts.count, at = number_in(g, &sorts, traits_of(g, *id, named), true);
        if (at == known || knowers_of(g, *id) > knowers_of(g, best[at]))
            best[at] = *id;
    }
    return list_of(g, best, sorts.count);
}
