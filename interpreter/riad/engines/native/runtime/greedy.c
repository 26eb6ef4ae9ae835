// The default bot's search: through the seat's own run of decisions, the most promising first.
#include "bots.h"

typedef struct {
    Word slots;        // while it may yet be followed up: its position or, for a roll, the one before the move
    Word before_reply; // its position, if a rival is to move and may have a winning reply
    int32_t parent, move, first_move, first_child, children, is_roll;
    Worth value;
} Step;

typedef struct {
    Game *g;
    Minds *minds;
    View *view;
    Word root_frames, root_point, count;
    Step *steps;
} Plan;

#define NEAR_ENOUGH 0.02f // of a win: a step that looks so much worse than the best may still turn out better

enum { MOST_FANCIED = 12, OUTCOMES_PER_TRY = 4 };

static Worth worth_after(const Plan *plan, Status status) {
    if (status == FAULT)
        return (Worth){WORST, WORST};
    Word held = plan->view->fancy ? plan->g->words[plan->view->fancy] : 0;
    held = is_list(held) ? length(held) : held;
    float worth = judge(plan->g, plan->minds, plan->view);
    return (Worth){worth + (float)plan->view->fondness * (float)op_least_of(held, MOST_FANCIED), worth};
}

// Whether the open decision belongs to what the player began at the root, rather than to what comes next.
static bool follows_up(const Plan *plan) {
    const Word *slots = plan->g->words;
    if (slots[TO_MOVE] != plan->view->player)
        return false;
    return slots[HEAD] || (!slots[TOGETHER] && length(slots[STACK]) >= plan->root_frames &&
                           first_of(plan->g, first_of(plan->g, slots[STACK])) != plan->root_point);
}

// Only where nothing is left to chance can the seat be sure what a rival could do.
static bool awaits_plain_reply(const Plan *plan) {
    const Word *slots = plan->g->words;
    return slots[TO_MOVE] && slots[TO_MOVE] != plan->view->player && !slots[TOGETHER] && is_without_chance(plan->g);
}

static Word moves_at(const Plan *plan, const Step *step) {
    return step->is_roll ? 1 : length(items(plan->g, step->slots)[ANSWERS]);
}

// This and the next function give how many moves they tried.
static Word try_moves(Plan *plan, Step *step) {
    Game *g = plan->g;
    step->first_child = (int32_t)plan->count, step->children = (int32_t)moves_at(plan, step);
    for (int32_t move = 0; move < step->children; move++) {
        restore(g, step->slots);
        uint32_t top = g->top;
        Status status = imagine(g, plan->minds, &(Foresight){.player = plan->view->player}, move);
        Step *next = plan->steps + plan->count++;
        *next = (Step){.parent = (int32_t)(step - plan->steps), .move = move, .value = worth_after(plan, status)};
        next->first_move = step == plan->steps ? move : step->first_move;
        next->is_roll = status == HALTED && g->words[HALTED_BY] == BY_ROLL;
        if (status == DONE && follows_up(plan))
            next->slots = snapshot(g);
        else if (status == DONE && awaits_plain_reply(plan))
            next->before_reply = snapshot(g);
        else
            next->slots = next->is_roll ? step->slots : 0, g->top = top;
    }
    return step->children;
}

// Takes the mean over all ways in which the rolls can fall. If there are too many, the net's estimate stands.
static Word try_rolls(Plan *plan, Step *step) {
    Foresight foresight = {.player = plan->view->player, .lists_rolls = true};
    Worth mean = {0, 0};
    Word tries = 0;
    uint32_t top = plan->g->top;
    do {
        restore(plan->g, step->slots);
        Status status = imagine(plan->g, plan->minds, &foresight, step->move);
        tries++;
        if (!are_few(&foresight))
            return 1 + tries / OUTCOMES_PER_TRY;
        Worth found = worth_after(plan, status);
        mean.worth += foresight.likelihood * found.worth, mean.unbiased += foresight.likelihood * found.unbiased;
        plan->g->top = top;
    } while (next_outcome(&foresight));
    step->value = mean;
    return 1 + tries / OUTCOMES_PER_TRY;
}

static float greater(float one, float other) { return one > other ? one : other; }

static void back_up_steps(Plan *plan, Step *step) {
    for (; step != plan->steps; step = plan->steps + step->parent) {
        const Step *first = plan->steps + step->first_child;
        for (const Step *next = first; next < first + step->children; next++) {
            Worth best = next == first ? next->value : step->value;
            step->value = (Worth){greater(best.worth, next->value.worth), greater(best.unbiased, next->value.unbiased)};
        }
    }
}

// The best open step that the tries left will do for. None, if no other first move comes near the best one.
static Step *most_promising(const Plan *plan, Word tries) {
    Step *best = NULL, *leader = plan->steps + 1;
    for (Step *step = leader; step <= plan->steps + plan->steps->children; step++)
        leader = step->value.worth > leader->value.worth ? step : leader;
    float bar = leader->value.worth - NEAR_ENOUGH;
    bool is_contested = false;
    for (Step *step = plan->steps + 1; step < plan->steps + plan->count; step++) {
        if (step->value.worth <= bar)
            continue;
        is_contested |= step->first_move != leader->move;
        if (step->slots && (!best || step->value.worth > best->value.worth) && moves_at(plan, step) <= tries)
            best = step;
    }
    return is_contested ? best : NULL;
}

// Follows the best line, and lowers its worth if the rival can then win at once. Gives whether it did.
static bool refute(Plan *plan) {
    Game *g = plan->g;
    Step *step = plan->steps;
    while (step->children) {
        Step *first = plan->steps + step->first_child, *end = first + step->children;
        for (Step *next = step = first; next < end; next++)
            step = next->value.worth > step->value.worth ? next : step;
    }
    Word slots = step->before_reply, rival = slots ? items(g, slots)[TO_MOVE] : 0;
    step->before_reply = 0;
    for (Word reply = slots ? length(items(g, slots)[ANSWERS]) : 0; reply--;) {
        restore(g, slots);
        Status status = imagine(g, plan->minds, &(Foresight){.player = plan->view->player}, reply);
        if (status == DONE && !g->words[STACK] && win_share(g, rival) == 1) {
            step->value = worth_after(plan, status);
            back_up_steps(plan, step);
            return true;
        }
    }
    return false;
}

// Each move is tried, and then up to `tries` more.
void search_own_run(Game *g, Minds *minds, Word tries, Worth *worths) {
    Word moves = length(g->words[ANSWERS]), stack = g->words[STACK];
    Plan plan = {g, minds, minds->views + g->words[TO_MOVE], length(stack), first_of(g, first_of(g, stack)), 1, NULL};
    Step *step = plan.steps = (Step *)allocate(g, (1 + moves + tries) * (Word)(sizeof(Step) / sizeof(Word)));
    *step = (Step){.slots = snapshot(g)};
    for (tries += moves; step; step = most_promising(&plan, tries)) {
        tries -= step->is_roll ? try_rolls(&plan, step) : try_moves(&plan, step);
        step->slots = 0;
        back_up_steps(&plan, step);
    }
    while (refute(&plan))
        continue;
    for (Word move = 0; move < moves; move++) {
        worths[move].worth += plan.steps[1 + move].value.worth;
        worths[move].unbiased += plan.steps[1 + move].value.unbiased;
    }
}
