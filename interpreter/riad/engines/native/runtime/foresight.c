// Moves that a bot only imagines. One that comes to chance, or to something that the bot would learn, halts there:
// the net has learned what such a moment is worth on average.
#include "bots.h"

enum { WORK_OF_A_MOVE = 120, WORK_OF_A_STEP = 2 };

_Noreturn void halt_by(Game *g, Halt why) {
    g->words[STACK] = g->foresight->stack, g->words[HALTED_BY] = why, g->words[TO_MOVE] = 0;
    fail(g, HALTED);
}

void foresee_sight(Game *g, Word pieces, Word viewers) {
    Word player = g->foresight->player;
    EACH(piece, g, viewers >> player & 1 ? pieces : 0)
        if (is_piece(g, *piece) && word_of(g, *piece) >> LOT_SHIFT && !(word_of(g, *piece) >> player & 1))
            halt_by(g, BY_SIGHT);
}

void foresee_frames(Game *g, Word stack) { g->foresight->stack = stack; }

// A number below `count`. With `hits`, it only matters whether it is below that.
Word foreseen_roll(Game *g, Word count, Word hits) {
    Foresight *foresight = g->foresight;
    Word choices = hits >= count ? 1 : hits ? 2 : count, roll = foresight->rolls;
    if (!foresight->lists_rolls || roll == MOST_ROLLS || (foresight->outcomes *= choices) > MOST_OUTCOMES)
        halt_by(g, BY_ROLL);
    Word pick = foresight->picks[roll];
    foresight->choices[foresight->rolls++] = choices;
    foresight->likelihood *= (float)(!hits ? 1 : pick ? count - hits : op_least_of(hits, count)) / (float)count;
    return hits ? pick * hits : pick;
}

// Equal items are one outcome.
Word foreseen_item(Game *g, Word list) {
    Word sorts = g->foresight->lists_rolls ? op_distinct(g, list) : list;
    Word item = items(g, sorts)[foreseen_roll(g, length(sorts), 0)];
    if (length(sorts) < length(list))
        g->foresight->likelihood *= (float)(op_occurrences(g, list, item) * length(sorts)) / (float)length(list);
    return item;
}

// Whether the outcomes can be listed. A rare one that leads into yet more chance is judged where it halts.
bool are_few(const Foresight *foresight) { return foresight->unlisted < 0.1f; }

// Moves on to the next way in which the rolls can fall, as a counter does. False after the last.
bool next_outcome(Foresight *foresight) {
    for (Word roll = foresight->rolls; roll--; foresight->picks[roll] = 0)
        if (++foresight->picks[roll] < foresight->choices[roll])
            return true;
    return false;
}

// Gives DONE, HALTED or FAULT, which a banned move counts as too. After a fault the position means nothing.
Status imagine(Game *g, Minds *minds, Foresight *foresight, Word index) {
    jmp_buf escape;
    void *outer = g->escape;
    Word frame = first_of(g, g->words[STACK]), given = items(g, g->words[ANSWERS])[index];
    volatile Status status = DONE;
    foresight->rolls = 0, foresight->outcomes = 1, foresight->likelihood = 1;
    g->escape = &escape, g->foresight = foresight;
    if (CATCH(escape)) {
        status = (Status)g->signal;
    } else {
        answer(g, index);
        if (!g->words[STACK]) // `winners` may be at fault too
            win_share(g, foresight->player);
    }
    minds->work += WORK_OF_A_MOVE + g->rules.slot_count / 4 + WORK_OF_A_STEP * (STEPS_PER_MOVE - g->steps);
    minds->faults += status == FAULT;
    if (g->trials)
        undo(g, g->room);
    g->escape = outer, g->foresight = NULL, g->trials = 0;
    if (status == OUT_OF_ROOM)
        fail(g, status);
    if (status == HALTED) {
        g->words[LAST_FRAME] = frame, g->words[LAST_ANSWER] = given;
        foresight->unlisted += foresight->likelihood;
    }
    return status == BANNED ? FAULT : status;
}
