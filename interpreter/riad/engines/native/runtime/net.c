// The judge: a net with one hidden layer. The hidden sums are integers, so they are the same
// by whatever way a position was reached. Sums of floats go in a fixed order.
#include "bots.h"

typedef int16_t Weights __attribute__((vector_size(2 * LANES), aligned(2), may_alias));
typedef int32_t Products __attribute__((vector_size(4 * LANES)));
typedef uint32_t Sums __attribute__((vector_size(4 * LANES), aligned(4), may_alias));

// The bots' innermost loop. Written plainly, it is compiled to 32-bit multiplications, which take five times as long.
static void add_row(uint32_t *sums, const int16_t *row, int16_t amount) {
    Products times = __builtin_convertvector((Weights){0} + amount, Products);
#pragma GCC unroll 32
    for (int at = 0; at < HIDDEN / LANES; at++)
        ((Sums *)sums)[at] += (Sums)(__builtin_convertvector(((const Weights *)row)[at], Products) * times);
}

// Only practice takes notes, and gives a row to a feature that is new.
void add_input(View *view, Word feature, Word amount, uint32_t *sums) {
    Net *net = view->net;
    if (view->note_room && sums == view->sums) {
        if (!net->row_of[feature] && net->row_count < net->row_room) {
            net->feature_of[net->row_count] = (int32_t)feature;
            net->row_of[feature] = (uint16_t)net->row_count++;
        }
        if (net->row_of[feature] && view->note_count < view->note_room)
            view->notes[view->note_count++] = (Entry){{net->row_of[feature], (int16_t)amount}};
    }
    add_row(sums, net->rows + net->row_of[feature] * HIDDEN, (int16_t)amount);
}

// (1 + x/256)^256 stands in for e^x, since no two maths libraries round alike.
static float logistic(float odds) {
    float power = 1 + (odds < 0 ? -odds : odds) / 256;
    power = power < 1.125f ? power : 1.125f;
    for (int times = 0; times < 8; times++)
        power *= power;
    return (odds < 0 ? 1 : power) / (1 + power);
}

float limited(float number, float limit) { return number > limit ? limit : number < -limit ? -limit : number; }

float dot(const float *one, const float *other) {
    float parts[LANES] = {0};
    for (int first = 0; first < HIDDEN; first += LANES)
        for (int lane = 0; lane < LANES; lane++)
            parts[lane] += one[first + lane] * other[first + lane];
    return ((parts[0] + parts[4]) + (parts[1] + parts[5])) + ((parts[2] + parts[6]) + (parts[3] + parts[7]));
}

// The net only foretells the points still to come, so a point is worth a point before it has learned anything.
Outlook outlook(const Outputs *outputs, const float *active, float lead) {
    float margin = lead + outputs->rest[MARGIN_BIAS] + dot(outputs->margin, active);
    float odds = outputs->rest[WIN_BY_MARGIN] * margin + outputs->rest[WIN_BIAS] + dot(outputs->win, active);
    return (Outlook){margin, logistic(odds)};
}

float win_share(Game *g, Word player) {
    g->steps = STEPS_PER_MOVE;
    unsigned winners = 0;
    Word listed = winners_of(g);
    EACH(winner, g, listed)
        winners |= 1u << *winner & ~1u; // less `none`
    // Where nobody wins, that is better than losing to somebody.
    if (!winners && length(g->words[PLAYERS]) > 1)
        return 0.5f / (float)length(g->words[PLAYERS]);
    return winners >> player & 1 ? 1 / (float)__builtin_popcount(winners) : 0;
}

// The player's points less the mean of the others', as the player knows them.
float lead_of(Game *g, Word player) {
    const Word *others = g->words[TOGETHER] ? items(g, g->words[TOGETHER]) : g->words;
    Word players = length(g->words[PLAYERS]), rivals = op_greatest_of(1, players - 1);
    Word lead = rivals * g->words[g->rules.points_slot + player];
    for (Word rival = 1; rival <= players; rival++)
        lead -= rival == player ? 0 : others[g->rules.points_slot + rival];
    return (float)lead / (float)rivals;
}

float lead_in_units(Game *g, const View *view) {
    return limited(lead_of(g, view->player) * view->net->per_point, 1e4f);
}

Outlook outlook_of(Game *g, Minds *minds, View *view) {
    const Net *net = view->net;
    Outlook found = {lead_in_units(g, view), 0};
    if (!g->words[STACK]) {
        found.win = win_share(g, view->player);
    } else {
        uint32_t sums[HIDDEN];
        float active[HIDDEN];
        glance(g, minds, view, sums);
        float scale = 1 / (float)(WHOLE_INPUT * WHOLE_WEIGHT * op_greatest_of(1, length(g->words[PLAYERS]) - 1));
        for (int unit = 0; unit < HIDDEN; unit++)
            active[unit] = (int32_t)sums[unit] > 0 ? (float)(int32_t)sums[unit] * scale : 0;
        found = outlook(net->outputs, active, found.margin);
    }
    return found;
}

// The seat's chance of winning, and a little for its margin.
float judge(Game *g, Minds *minds, View *view) {
    Outlook found = outlook_of(g, minds, view);
    return found.win + view->net->margin_worth * found.margin;
}
