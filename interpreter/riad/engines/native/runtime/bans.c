// Moves that one player is never to make, unless there is no other. The rules know nothing of it.
#include "bots.h"

typedef struct {
    Word player, things, answers; // the last holds points and answers in turn
} Ban;

static const Ban *ban_of(Game *g) { return (Ban *)items(g, g->ban); }

bool has_ban(Game *g, Word player) { return g->ban && ban_of(g)->player == player; }

static bool forbids(Game *g, Word point, Word answer) {
    const Word *pairs = items(g, ban_of(g)->answers);
    for (Word at = 0; at < length(ban_of(g)->answers); at += 2)
        if (pairs[at] == point && pairs[at + 1] == answer)
            return true;
    return point_numbered(g, point)->chooses_thing && op_in(g, answer, ban_of(g)->things);
}

// Of one of the open decision's answers.
bool is_banned(Game *g, Word index) {
    Word point = first_of(g, first_of(g, g->words[STACK]));
    return has_ban(g, g->words[TO_MOVE]) && forbids(g, point, items(g, g->words[ANSWERS])[index]);
}

// A bot learns here that the move it imagines leads to a banned one, also if that one is forced.
void heed_ban(Game *g, Word point, Word player, Word answer) {
    if (g->trials || !has_ban(g, player) || !forbids(g, point, answer))
        return;
    if (g->foresight && g->foresight->player == player)
        fail(g, BANNED);
    if (g->tally)
        g->tally->breaches[g->tally->game]++;
}

// One of the moves at random.
Word allowed_pick(Game *g, uint64_t pick) {
    Word moves = length(g->words[ANSWERS]), allowed = 0;
    for (Word move = g->ban ? moves : 0; move--;)
        allowed += !is_banned(g, move);
    if (!allowed)
        return (Word)(pick % (uint64_t)moves);
    Word move = 0;
    for (Word left = (Word)(pick % (uint64_t)allowed); is_banned(g, move) || left--;)
        move++;
    return move;
}
