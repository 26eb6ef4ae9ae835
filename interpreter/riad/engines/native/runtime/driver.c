// What Python calls: runs of whole games, and single steps on one game. See native/bindings.py.
#include "bots.h"

enum { STACK_BYTES = 384 * 1024, STEPS_PER_CALL = 20000000 }; // Python gets a turn now and then, to see Ctrl-C

// Games between built-in bots, each from one position. `start` is a list of its slots, among the constants.
typedef struct {
    Word start, games, most_decisions;
    Word seed_texts;                // a list of them; 0 where the seeds are small, and -1 to keep the position's
    uint64_t first_seed, seed_step; // modulo 2^64
    Word drops_large_games;         // whether a game that has too little room counts as one that met a fault
    Word round, ban;                // for the Game
    Word is_begun, decisions, made[MAX_PLAYERS + 1];
    Minds *minds; // none, if all play at random
    Tally tally;
} Run;

_Noreturn void fail(Game *g, Status why) {
    g->signal = (int)why;
    THROW(*(jmp_buf *)g->escape, 1);
}

_Noreturn void fault(Game *g) { fail(g, FAULT); }

Status guarded(Game *g, Status (*work)(Game *, void *), void *argument) {
    jmp_buf escape;
    g->escape = &escape;
    g->stack_floor = (uintptr_t)__builtin_frame_address(0) - STACK_BYTES;
    g->trail = g->room, g->trials = 0, g->foresight = NULL;
    if (CATCH(escape))
        return (Status)g->signal;
    return work(g, argument);
}

void load(Game *g, Word start) {
    restore(g, start);
    g->top = g->tidy_at = g->heap;
    g->tidy_at += 8192;
    Word uses = g->words[STREAM_USES]; // the one list that is changed in place
    g->words[STREAM_USES] = op_list(g, length(uses), items(g, uses));
}

static void begin_game(Game *g, Run *run, uint64_t seed) {
    if (run->minds)
        start_afresh(g, run->minds);
    load(g, run->start);
    if (run->seed_texts >= 0)
        g->words[SEED] = run->seed_texts ? items(g, run->seed_texts)[run->tally.game] : seed_text(g, seed);
    run->decisions = 0, run->is_begun = true;
    for (Word player = 0; player <= length(g->words[PLAYERS]); player++)
        run->made[player] = 0;
    if (!g->words[TO_MOVE])
        begin(g);
}

static Status play(Game *g, void *argument) {
    Run *run = argument;
    for (Word work = 0; run->tally.game < run->games; work += STEPS_PER_STOP + STEPS_PER_MOVE - g->steps) {
        uint64_t seed = run->first_seed + (uint64_t)run->tally.game * run->seed_step;
        Word player = g->words[TO_MOVE];
        if (work > STEPS_PER_CALL)
            return PAUSED;
        if (!run->is_begun) {
            begin_game(g, run, seed);
        } else if (!player) {
            count_game(g, run->decisions);
            run->is_begun = false;
        } else {
            if (run->decisions++ == run->most_decisions)
                fault(g);
            if (run->minds)
                make_room_for_bots(g, run->minds);
            else if (g->top > g->tidy_at)
                tidy(g);
            uint64_t pick =
                scrambled(scrambled(seed * GAMMA + (uint64_t)player) + (uint64_t)++run->made[player] * GAMMA);
            if (run->minds && run->minds->styles[player].samples) {
                run->minds->work = run->minds->faults = 0;
                pick = (uint64_t)bot_move(g, run->minds, pick, run->made[player]);
                work += run->minds->work / 8;
                if (run->minds->faults && !run->tally.misgivings[run->tally.game])
                    run->tally.misgivings[run->tally.game] = run->decisions;
            } else {
                pick = (uint64_t)allowed_pick(g, pick);
            }
            answer(g, (Word)pick);
        }
    }
    return DONE;
}

EXPORTED Word riad_header_size(void) { return (Word)offsetof(Game, words); }

// The rules are the first words after the slots. Python has put the heap's bounds beside them.
EXPORTED void riad_prepare(Game *g, Word rules, Word heap, Word room, Word end) {
    g->rules = *(Rules *)(g->words + rules);
    g->heap = (uint32_t)heap, g->room = (uint32_t)room, g->trail_end = (uint32_t)end;
}

// After a game that met a fault it pauses, since that one may have taken long.
EXPORTED Word riad_play(Game *g, Run *run) {
    g->tally = &run->tally, g->round = run->round, g->ban = run->ban;
    g->steps = STEPS_PER_MOVE;
    Status status = guarded(g, play, run);
    g->tally = &run->tally; // a bot may have been stopped while it had put this aside
    if (status == FAULT || (run->drops_large_games && (status == OUT_OF_ROOM || status == TALLY_FULL))) {
        drop_game(g);
        run->is_begun = false;
        status = PAUSED;
    }
    g->tally = NULL;
    return status;
}

enum { LOAD, BEGIN, ANSWER, SAMPLE };

static Status step(Game *g, void *argument) {
    const Word *request = argument;
    if (request[0] == LOAD) {
        load(g, request[1]);
        return DONE;
    }
    tidy(g);
    if (request[0] == BEGIN)
        begin(g);
    else if (request[0] == SAMPLE)
        sample(g, request[1], (uint64_t)request[2]);
    else if (request[1] >= 0 && request[1] < length(g->words[ANSWERS]))
        answer(g, request[1]);
    else
        return FAULT;
    return DONE;
}

EXPORTED Word riad_step(Game *g, Word what, Word first, Word second) {
    return guarded(g, step, (Word[]){what, first, second});
}

EXPORTED Word riad_steps_spent(const Game *g) { return STEPS_PER_MOVE - g->steps; }
