// Counts what the lab wants to know of each game. Nothing that happens in a trial counts.
#include "runtime.h"
#include <string.h>

enum { POINT_ROW = 4, MOST_ROUNDS = 1000 }; // as in engines/outcomes.py

static bool is_counting(Game *g) { return g->tally && !g->trials; }

void count_choice(Game *g, Word player, Word answers, Word answer) {
    if (!is_counting(g))
        return;
    Word row = g->tally->game * g->rules.thing_count;
    uint16_t seat = (uint16_t)(1 << (player - 1));
    EACH(thing, g, answers)
        if (*thing != DECLINED)
            g->tally->offered[row + *thing] |= seat;
    if (answer != DECLINED)
        g->tally->taken[row + answer] |= seat;
}

// Gives where the value's text ends.
static Word write_out(Game *g, Word value, Word at) {
    check_stack(g);
    if (at == g->tally->text_room)
        fail(g, TALLY_FULL);
    g->tally->reason_text[at++] = is_list(value) ? LIST_TAG | length(value) : value;
    EACH(item, g, is_list(value) ? value : 0)
        at = write_out(g, *item, at);
    return at;
}

// Reasons are told apart by their hashes.
static Word *reason_entry(Game *g, Word reason) {
    Tally *tally = g->tally;
    uint64_t hash = hash_of(g, reason);
    for (uint64_t at = hash;; at++) {
        Word *entry = tally->reasons + (Word)(at & (uint64_t)(tally->reason_room - 1)) * (2 + MAX_PLAYERS);
        if (!entry[1]) {
            if (2 * tally->reason_count >= tally->reason_room)
                fail(g, TALLY_FULL);
            tally->text_length = write_out(g, reason, tally->text_length);
            entry[0] = (Word)hash, entry[1] = ++tally->reason_count;
        }
        if (entry[0] == (Word)hash)
            return entry;
    }
}

void op_score(Game *g, Word player, Word amount, Word reason) {
    if (!is_counting(g) || player < 1 || player > length(g->words[PLAYERS]))
        return;
    Tally *tally = g->tally;
    Word *entry = reason_entry(g, reason), *latest = entry + 1 + player;
    Word *row = tally->points + op_greatest_of(0, *latest - 1) * POINT_ROW;
    // The latest row may be of an earlier game, or have been dropped with its game and written anew.
    if (*latest <= tally->first_point || *latest > tally->point_count || row[1] != player - 1 ||
        row[2] != entry[1] - 1) {
        if (tally->point_count == tally->point_room)
            fail(g, TALLY_FULL);
        row = tally->points + tally->point_count * POINT_ROW;
        row[0] = tally->game, row[1] = player - 1, row[2] = entry[1] - 1, row[3] = 0;
        *latest = ++tally->point_count;
    }
    if (op_magnitude(row[3] += amount) > INT64_MAX / 2)
        fault(g);
}

static void count_standing(Game *g) {
    Tally *tally = g->tally;
    Word players = length(g->words[PLAYERS]);
    if (tally->standing_count == tally->standing_room)
        fail(g, TALLY_FULL);
    Word *out = tally->standings + tally->standing_count++ * (1 + players + length(tally->stocks));
    *out++ = tally->game;
    for (Word player = 1; player <= players; player++)
        *out++ = g->words[g->rules.points_slot + player];
    EACH(stock, g, tally->stocks) {
        Word sum = 0;
        for (Word player = 1; player <= players; player++)
            sum += g->words[*stock + player];
        *out++ = sum;
    }
}

void count_round(Game *g) {
    Tally *tally = g->tally;
    if (is_counting(g) && tally->rounds_met < MOST_ROUNDS * tally->round_stride &&
        !(tally->rounds_met++ % tally->round_stride))
        count_standing(g);
}

static void next_game(Tally *tally) {
    tally->game++;
    tally->first_point = tally->point_count, tally->first_standing = tally->standing_count, tally->rounds_met = 0;
}

void count_game(Game *g, Word decisions) {
    Tally *tally = g->tally;
    Word game = tally->game, players = length(g->words[PLAYERS]);
    g->steps = STEPS_PER_MOVE;
    Word winners = winners_of(g);
    if (g->round)
        count_standing(g);
    EACH(winner, g, winners)
        tally->winners[game] |= (uint16_t)((Word)1 << *winner >> 1);
    tally->finished[game] = true;
    tally->decisions[game] = decisions;
    for (Word seat = 0; seat < players; seat++)
        tally->scores[game * players + seat] = g->words[g->rules.points_slot + seat + 1];
    for (Word piece = g->rules.first_piece; is_piece(g, piece); piece++)
        tally->places[game * g->rules.thing_count + piece] = (int32_t)place_in(word_of(g, piece));
    for (Word at = 0; at < tally->watch_count; at++)
        tally->watched[game * tally->watch_count + at] = g->words[tally->watch[at]];
    next_game(tally);
}

void drop_game(Game *g) {
    Tally *tally = g->tally;
    size_t things = (size_t)g->rules.thing_count;
    memset(tally->offered + (size_t)tally->game * things, 0, things * sizeof(uint16_t));
    memset(tally->taken + (size_t)tally->game * things, 0, things * sizeof(uint16_t));
    tally->point_count = tally->first_point, tally->standing_count = tally->first_standing;
    tally->misgivings[tally->game] = tally->breaches[tally->game] = 0;
    next_game(tally);
}
