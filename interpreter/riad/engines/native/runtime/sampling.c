// As engines/python/sampling.py, draw for draw.
#include "runtime.h"

enum { ATTEMPTS = 500 };

static Word swapped_frames(Game *g, Word frames, const Word *swaps) {
    Word copies = op_list(g, length(frames), items(g, frames));
    EACH(frame, g, copies) {
        Word places = point_of(g, *frame)->with_pieces;
        *frame = places ? op_list(g, length(*frame), items(g, *frame)) : *frame;
        EACH(at, g, places)
            items(g, *frame)[*at] = swapped(g, items(g, *frame)[*at], swaps);
    }
    return copies;
}

// `moves` holds players and answers in turn. Gives the player's next answer among them, if there is one.
static const Word *next_own(Game *g, Word moves, const Word *from, Word player) {
    while (from < items(g, moves) + length(moves) && from[0] != player)
        from += 2;
    return from < items(g, moves) + length(moves) ? from + 1 : NULL;
}

static bool chosen_again(Game *g, const Word *real, Word player, uint64_t *stream) {
    Word moves = real[SECRET_MOVES], secrets = g->words[TOGETHER] = snapshot(g);
    const Word *own = next_own(g, moves, items(g, moves), player);
    for (begin(g); g->words[TOGETHER] == secrets;) {
        if (g->words[TO_MOVE] == real[TO_MOVE] && !own)
            return true;
        if (g->words[TO_MOVE] != player) {
            answer(g, below(stream, length(g->words[ANSWERS])));
        } else if (own && op_in(g, *own, g->words[ANSWERS])) {
            answer(g, op_position(g, *own, g->words[ANSWERS]) - 1);
            own = next_own(g, moves, own + 1, player);
        } else {
            break;
        }
    }
    return false;
}

// Turns the game into a sample of itself.
void sample(Game *g, Word player, uint64_t seed) {
    Word real = snapshot(g), secrets = g->words[TOGETHER];
    uint32_t top = g->top;
    for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        g->top = top;
        restore(g, secrets ? secrets : real);
        const Word *swaps = redeal(g, player, &seed);
        g->words[SEED] = seed_text(g, next_in(&seed) >> 2);
        g->words[WATCH] = 0;
        g->words[QUEUE] = swapped_frames(g, g->words[QUEUE], swaps);
        g->words[STACK] = swapped_frames(g, g->words[STACK], swaps);
        if (secrets) {
            if (chosen_again(g, items(g, real), player, &seed))
                return;
        } else if (!g->words[TO_MOVE] || g->words[TO_MOVE] == player || (reopen(g), g->words[ANSWERS])) {
            return;
        }
    }
    fault(g);
}
