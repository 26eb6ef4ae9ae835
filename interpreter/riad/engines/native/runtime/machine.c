// As engines/python/machine.py: from one decision to the next, looking ahead where no test does.
#include "runtime.h"

enum { TRIAL_DEPTH = 3 };

// One search for a way to finish a head.
typedef struct {
    Set seen;
    uint32_t start; // of its trail
} Search;

Word add_frame(Game *g, Word count, const Word *frame) {
    if (g->unwound == MAX_SIGNAL)
        fault(g);
    g->frames[g->unwound++] = op_list(g, count, frame);
    return true;
}

void enqueue(Game *g, Word count, const Word *frame) {
    spend(g, length(g->words[QUEUE]) / 16);
    Word waiting = op_list(g, count, frame);
    g->words[QUEUE] = op_join(g, g->words[QUEUE], op_list(g, 1, &waiting));
}

void op_end_secrets(Game *g) {
    if (is_imagined(g) && g->words[TOGETHER])
        halt_by(g, BY_SECRETS);
    put(g, TOGETHER, 0);
    put(g, SECRET_MOVES, 0);
}

static Word rest_of(Word stack) { return list_at(offset_of(stack) + 1, length(stack) - 1); }

// The stack once the frames that were just left lie on it.
static Word unwound_onto(Game *g, Word stack) {
    Word *first = allocate(g, g->unwound + length(stack)), *out = first;
    for (int at = 0; at < g->unwound; at++)
        *out++ = g->frames[at];
    EACH(frame, g, stack)
        *out++ = *frame;
    return list_of(g, first, out - first);
}

// Resumes frames until one stops, and takes those off the stack.
static bool stops(Game *g, Word *stack, int depth) {
    while (*stack) {
        const Word *frame = items(g, first_of(g, *stack));
        if (is_imagined(g))
            foresee_frames(g, *stack);
        *stack = rest_of(*stack);
        if (resume(g, depth, frame))
            return true;
    }
    return false;
}

static bool is_sure(Game *g, const Point *point, Word answer) {
    return !point->untested || (point->untested != ALL_UNTESTED && !op_in(g, answer, point->untested));
}

static bool leads_on(Game *g, Word stack, Word answer, Search *search, int depth, int made);

// Whether the head can be finished from the stop that was just signalled.
static bool finishes(Game *g, Word stack, Search *search, int depth, int made) {
    if (g->signal != ASKING)
        return g->signal == HEAD_DONE;
    const Point *point = point_of(g, g->frames[0]);
    Word answers = g->words[ANSWERS];
    if (g->words[HEAD] == point->holds)
        EACH(each, g, answers)
            if (is_sure(g, point, *each))
                return true;
    stack = unwound_onto(g, stack);
    if (made > 1) {
        spend(g, 4 * g->rules.steps_per_copy);
        uint64_t hash = scrambled(hash_of(g, stack) + (uint64_t)g->words[HEAD]) + changes_since(g, search->start);
        Word known = search->seen.count;
        if (number_in(g, &search->seen, pair(g, (Word)(hash >> 32), (Word)(hash & UINT32_MAX)), true) < known)
            return false;
    }
    for (Word at = length(answers); at--;)
        if (leads_on(g, stack, items(g, answers)[at], search, depth, made + 1))
            return true;
    return false;
}

// Something must wait in the queue, so that the end of a head is signalled.
static uint32_t open_trial(Game *g, Word head) {
    spend(g, STEPS_PER_STOP + g->rules.steps_per_copy);
    uint32_t mark = begin_fork(g);
    g->words[HEAD] = head;
    g->words[QUEUE] = list_at(g->rules.amounts, 1);
    return mark;
}

static bool leads_on(Game *g, Word stack, Word answer, Search *search, int depth, int made) {
    enter(g, depth, 0);
    uint32_t mark = open_trial(g, g->words[HEAD]);
    Word rest = rest_of(stack);
    g->answer = answer;
    bool stopped = resume(g, depth, items(g, first_of(g, stack))) || stops(g, &rest, depth + TRIAL_DEPTH);
    bool found = !stopped || finishes(g, rest, search, depth + TRIAL_DEPTH, made);
    undo(g, mark);
    return found;
}

uint32_t begin_trial(Game *g) { return open_trial(g, 1); }

Word try_out(Game *g, int depth, uint32_t mark, Word stopped) {
    bool found = !stopped || finishes(g, 0, &(Search){.start = mark}, depth + TRIAL_DEPTH, 0);
    undo(g, mark);
    return found;
}

// The answers that lead on. Those that a test has passed are taken on trust, if a point is given.
static Word checked(Game *g, Word stack, const Point *point, Word answers) {
    Word kept = op_room_for(g, answers);
    EACH(each, g, answers) {
        if ((point && is_sure(g, point, *each)) || leads_on(g, stack, *each, &(Search){.start = g->trail}, 0, 0))
            kept = op_grown(g, kept, *each);
    }
    return op_finished(kept);
}

static void check_known(Game *g, Word player, Word value) {
    if (is_list(value)) {
        check_stack(g);
        EACH(item, g, value)
            check_known(g, player, *item);
    } else if (is_piece(g, value) && !(word_of(g, value) >> player & 1)) {
        fault(g);
    }
}

static void rest_at(Game *g, Word stack, Word player, Word answers) {
    g->words[STACK] = stack, g->words[TO_MOVE] = player, g->words[ANSWERS] = answers;
}

// Whether the player must be asked. If not, the one answer is made ready.
static bool is_asked(Game *g, Word stack) {
    const Point *point = point_of(g, first_of(g, stack));
    Word player = items(g, first_of(g, stack))[point->chooser_at], answers = g->words[ANSWERS];
    if (point->untested || g->words[HEAD] >= DEPENDENT)
        answers = checked(g, stack, g->words[HEAD] >= DEPENDENT ? NULL : point, answers);
    if (point->unseen)
        check_known(g, player, answers);
    if (!answers)
        fault(g);
    if (g->rules.automata >> player & 1) {
        answers = op_first_items(g, answers, 1);
    } else if (length(answers) > 1 || point->secret || g->words[HEAD] >= SECRET || g->words[TOGETHER]) {
        rest_at(g, stack, player, answers);
        return true;
    }
    g->answer = first_of(g, answers);
    if (point->chooses_thing)
        count_choice(g, player, answers, g->answer);
    if (g->ban)
        heed_ban(g, first_of(g, first_of(g, stack)), player, g->answer);
    return false;
}

void begin(Game *g) {
    g->steps = STEPS_PER_MOVE;
    for (Word stack = g->words[STACK]; stops(g, &stack, 0) && g->signal != GAME_OVER; spend(g, STEPS_PER_STOP)) {
        if (g->signal == FAILED)
            fault(g);
        stack = unwound_onto(g, stack);
        if (g->signal == HEAD_DONE) {
            stack = op_join(g, g->words[QUEUE], stack);
            g->words[QUEUE] = 0;
        } else if (g->signal == SECRETS_BEGIN) {
            rest_at(g, stack, 0, 0);
            op_end_secrets(g);
            g->words[TOGETHER] = snapshot(g);
            spend(g, STEPS_PER_STOP + g->rules.steps_per_copy);
        } else if (is_asked(g, stack)) {
            return;
        }
        if (length(stack) > MAX_DEPTH)
            fault(g);
    }
    op_end_secrets(g);
    rest_at(g, 0, 0, 0);
}

void answer(Game *g, Word index) {
    Word player = g->words[TO_MOVE];
    g->answer = items(g, g->words[ANSWERS])[index];
    if (point_of(g, first_of(g, g->words[STACK]))->chooses_thing)
        count_choice(g, player, g->words[ANSWERS], g->answer);
    if (g->ban)
        heed_ban(g, first_of(g, first_of(g, g->words[STACK])), player, g->answer);
    if (g->words[TOGETHER])
        g->words[SECRET_MOVES] = op_join(g, g->words[SECRET_MOVES], pair(g, player, g->answer));
    begin(g);
}

void reopen(Game *g) {
    g->steps = STEPS_PER_MOVE;
    Word stack = g->words[STACK], answers = options_at(g, items(g, first_of(g, stack)));
    g->words[ANSWERS] = g->words[HEAD] ? checked(g, stack, NULL, answers) : answers;
}

// WATCH is 0 if the invariants aren't checked, 1 until the set-up has ended, and then 2.
void end_turn(Game *g, bool set_up) {
    if (g->trials || g->words[HEAD] || (g->words[WATCH] = set_up ? 2 : g->words[WATCH]) < 2)
        return;
    int32_t steps = g->steps;
    g->steps = STEPS_PER_MOVE;
    if (!invariants_hold(g))
        fault(g);
    g->steps = steps;
}
