// How a built-in bot comes to its move: it searches on samples, in which all that its seat can't know is redrawn.
#include "bots.h"
#include <string.h>

enum { GARBAGE_OF_BOTS = 1 << 19, PATIENCE = 2, SLIPS_IN_A_CIRCLE = 60 };
enum { SAMPLES_FOR_PEEKS = 8, PRACTICE_SAMPLES_FOR_PEEKS = 2 };

#define MOST_WAVERING 0.03f
#define SHUNNED 100.0f // wins: more than any move can be ahead by

static void forget_all(Game *g, Minds *minds) {
    EACH_VIEW(view, minds)
        forget(g, minds, view);
}

void start_afresh(Game *g, Minds *minds) {
    forget_all(g, minds);
    EACH_VIEW(view, minds)
        view->decided = 0;
}

// The views must forget their lists before those are moved, so this is done seldom.
void make_room_for_bots(Game *g, Minds *minds) {
    if (g->top > g->tidy_at + GARBAGE_OF_BOTS) {
        forget_all(g, minds);
        tidy(g);
    }
}

// The best move, unless the bot slips. Ties fall by chance.
static Word picked(Worth *worths, Word moves, Word slips, uint64_t *stream) {
    for (Word left = moves;; left--) {
        Word best = 0, ties = 1;
        for (Word move = 1; move < moves; move++) {
            float gain = worths[move].worth - worths[best].worth;
            ties = gain > 0 ? 1 : ties + (gain == 0);
            best = gain > 0 || (gain == 0 && !below(stream, ties)) ? move : best;
        }
        if (left == 1 || below(stream, 100) >= slips)
            return best;
        worths[best].worth = 2 * WORST;
    }
}

// Whether the seat has lately decided in this very position, with no chance since then. Nothing in its worth tells
// a bot not to go round in a circle.
static bool is_back_again(Game *g, View *view) {
    uint64_t hash = view->hash + hash_of(g, g->words[STREAM_USES]);
    bool is_known = false;
    for (Word at = 0; at < op_least_of(view->decided, RECENT); at++)
        is_known |= view->recent[at] == hash;
    view->recent[view->decided++ % RECENT] = hash;
    return is_known;
}

// Goes back to the real position afterwards.
static void search(Game *g, Minds *minds, Word real, Word simulations, Worth *worths) {
    Word player = g->words[TO_MOVE];
    if (simulations)
        search_tree(g, minds, simulations, worths);
    else
        search_own_run(g, minds, minds->styles[player].tries, worths);
    restore(g, real);
    take_as_seen(g, minds, minds->views + player);
}

static void weigh_moves(Game *g, Minds *minds, Word real, Worth *worths, uint64_t *stream) {
    const Style *style = minds->styles + g->words[TO_MOVE];
    View *view = minds->views + g->words[TO_MOVE];
    g->has_peeked = false;
    if (!style->samples)
        search(g, minds, real, 0, worths);
    // A move halts where the seat would see a secret, so one sample will do unless the rules only peek at one.
    if (g->has_peeked)
        memset(worths, 0, (size_t)length(g->words[ANSWERS]) * sizeof(Worth));
    Word fewest = style->samples ? SAMPLES_FOR_PEEKS : PRACTICE_SAMPLES_FOR_PEEKS;
    for (Word taken = 0; taken < style->samples || (g->has_peeked && !style->simulations && taken < fewest); taken++) {
        uint32_t before = g->top;
        sample(g, view->player, next_in(stream));
        take_as_seen(g, minds, view);
        minds->work += 20 * g->rules.piece_count + g->rules.slot_count;
        search(g, minds, real, style->simulations ? 1 + (style->simulations + taken) / style->samples : 0, worths);
        g->top = before;
    }
}

// If every move leads to a banned one, the bot still judges them, and only shuns those that are banned themselves.
static void weigh_despite_ban(Game *g, Minds *minds, Word real, Worth *worths, uint64_t *stream) {
    Word ban = g->ban, moves = length(g->words[ANSWERS]);
    for (Word move = 0; move < moves; move++)
        if (worths[move].worth > -SHUNNED)
            return;
    memset(worths, 0, (size_t)moves * sizeof(Worth));
    g->ban = 0;
    weigh_moves(g, minds, real, worths, stream);
    g->ban = ban;
    for (Word move = 0; move < moves; move++)
        worths[move].worth -= is_banned(g, move) ? SHUNNED : 0;
}

// The position stays as it is. `is_best` says whether a bot with no fancy and no slips might have made the move.
Word best_move(Game *g, Minds *minds, uint64_t stream, bool *is_best) {
    Word moves = length(g->words[ANSWERS]);
    const Style *style = minds->styles + g->words[TO_MOVE];
    View *view = minds->views + g->words[TO_MOVE];
    *is_best = true;
    if (moves == 1)
        return 0;
    look(g, minds, view);
    Word slips = is_back_again(g, view) ? SLIPS_IN_A_CIRCLE : style->slips;
    uint32_t top = g->top;
    Word real = snapshot(g);
    Worth *worths = (Worth *)zeroed(g, moves);
    weigh_moves(g, minds, real, worths, &stream);
    if (g->ban)
        weigh_despite_ban(g, minds, real, worths, &stream);
    // Without chance the same bots would play the same game every time, so they waver between moves that are close.
    for (Word move = is_without_chance(g) ? moves : 0; move--;)
        worths[move].worth += MOST_WAVERING * (float)below(&stream, 1 << 20) / (1 << 20);
    Word move = picked(worths, moves, slips, &stream);
    for (Word other = 0; other < moves; other++)
        *is_best &= worths[other].unbiased <= worths[move].unbiased;
    g->top = top;
    return move;
}

// `made` counts the seat's decisions in this game, with this one. Bots may drag a game out, each waiting for another
// to spoil the position: so once it is far longer than usual, more and more moves are made at random.
Word bot_move(Game *g, Minds *minds, uint64_t stream, Word made) {
    Word patience = 100 + PATIENCE * minds->views[g->words[TO_MOVE]].net->usual_decisions;
    if (below(&stream, patience) < made - patience)
        return allowed_pick(g, next_in(&stream));
    Tally *tally = g->tally;
    Word ban = g->ban;
    bool is_best;
    g->tally = NULL, g->ban = has_ban(g, g->words[TO_MOVE]) ? ban : 0;
    Word move = best_move(g, minds, stream, &is_best);
    g->tally = tally, g->ban = ban;
    if (made == 1) // a game with no past can't be told from another, so Python's copy of it starts anew after this
        minds->views[g->words[TO_MOVE]].decided = 0;
    return move;
}

// ---- One game that Python plays, and this engine follows

typedef struct {
    Minds *minds;
    Word ban;
    Word start, answer_count; // the slots to begin anew from, or 0; the moves since then, or since the last request
    const Word *answers;
    uint64_t stream;
    Word made, move;
    float worth; // of the position, to the player who is to move
} Request;

static Status answer_request(Game *g, void *argument) {
    Request *request = argument;
    Minds *minds = request->minds;
    g->ban = request->ban;
    if (request->start)
        load(g, request->start);
    for (const Word *given = request->answers; given < request->answers + request->answer_count; given++) {
        make_room_for_bots(g, minds);
        Word position = op_position(g, *given, g->words[ANSWERS]);
        if (!position)
            return FAULT;
        answer(g, position - 1);
    }
    if (!g->words[TO_MOVE])
        return FAULT;
    request->move = bot_move(g, minds, request->stream, request->made);
    request->worth = judge(g, minds, minds->views + g->words[TO_MOVE]);
    return DONE;
}

EXPORTED Word riad_choose(Game *g, Request *request) { return guarded(g, answer_request, request); }
