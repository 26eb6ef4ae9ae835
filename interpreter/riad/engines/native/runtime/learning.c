// Learns from the notes of practice, by temporal differences. Successive positions share most inputs, so the sums on
// the way forward and the gradient on the way back are both worked out from the changes alone.
#include "bots.h"
#include <string.h>

typedef struct {
    float active[HIDDEN];
    Outlook outlook, luck; // the luck of what came next
    const Entry *end;
    bool follows_own; // the seat's own move led here, with no chance in it
    bool is_cut;      // what came next wasn't the bot's best
} Moment;

typedef struct {
    float weights[HIDDEN], gradient[HIDDEN];
    float square, fading; // the first over the second is the recent mean square of its gradients
    int32_t is_touched;
    float pace;
} Row;

enum { MARGIN_ROW, WIN_ROW, REST_ROW, OUTPUT_ROWS };
enum { WORK_OF_A_NOTE = 16, WORK_OF_A_MOMENT = 110, WORK_OF_A_ROW = 70, WORK_OF_A_STUDY = 8000 };

typedef struct {
    Net *net;
    Row *rows, *output_rows;
    Moment *moments;
    Word moment_room, work;
    float rate, output_rate, trace, residual, win_weight, floor;
} Learner;

static void add_times(float *restrict sums, const float *restrict row, float times) {
#pragma GCC unroll 64
    for (int unit = 0; unit < HIDDEN; unit++)
        sums[unit] += row[unit] * times;
}

static Outlook moved(Outlook from, Outlook to, Outlook minus, float share) {
    return (Outlook){from.margin + share * (to.margin - minus.margin), from.win + share * (to.win - minus.win)};
}

static void add_errors(Learner *learner, const Moment *moment, Outlook aim, float *restrict later) {
    const Outputs *outputs = learner->net->outputs;
    float margin = limited(aim.margin - moment->outlook.margin, 2);
    float win = learner->win_weight * (aim.win - moment->outlook.win), *rest = learner->output_rows[REST_ROW].gradient;
    add_times(learner->output_rows[MARGIN_ROW].gradient, moment->active, margin);
    add_times(learner->output_rows[WIN_ROW].gradient, moment->active, win);
    rest[MARGIN_BIAS] += margin, rest[WIN_BIAS] += win, rest[WIN_BY_MARGIN] += win * moment->outlook.margin;
    for (int unit = 0; unit < HIDDEN; unit++) {
        float error = margin * outputs->margin[unit] + win * outputs->win[unit];
        later[unit] += moment->active[unit] > 0 ? error : 0;
    }
}

// A moment aims at a blend of those after it. Two moments with only the seat's own move between them are worth the
// same, so each also aims at the other. An input that changed counts for the errors of all the moments from then on.
static void go_back(Learner *learner, const Entry *first, Word count, const Outlook *result, float scale) {
    float later[HIDDEN] = {0};
    Outlook target = result ? *result : (Outlook){0, 0};
    for (Word at = count; at--;) {
        const Moment *moment = learner->moments + at;
        target = moved(target, (Outlook){0, 0}, moment->luck, 1);
        if (moment->is_cut || (!result && at == count - 1))
            target = moment->outlook;
        Outlook aim = target;
        if (at && moment->follows_own && !moment[-1].is_cut)
            aim = moved(aim, moment[-1].outlook, moment->outlook, learner->residual);
        if (at < count - 1 && moment[1].follows_own && !moment->is_cut)
            aim = moved(aim, moment[1].outlook, moment->outlook, learner->residual);
        add_errors(learner, moment, aim, later);
        target = moved(moment->outlook, target, moment->outlook, learner->trace);
        for (const Entry *entry = at ? moment[-1].end : first; entry < moment->end; entry++) {
            if (!entry->change.row) {
                entry += MARK_SIZE - 1;
                continue;
            }
            Row *row = learner->rows + entry->change.row;
            add_times(row->gradient, later, (float)entry->change.amount * scale);
            row->is_touched = true;
        }
    }
    learner->work += WORK_OF_A_MOMENT * count;
}

// Takes one seat's notes of one game, and gives where the next begin.
static const Entry *study_game(Learner *learner, const Entry *first) {
    float sums[HIDDEN] = {0}, scale = 1 / ((float)WHOLE_INPUT * first[1].number);
    Outlook result = {0, 0};
    Word count = 0;
    bool has_result = false, is_whole = true;
    for (const Entry *entry = first;; entry++) {
        if (entry->change.row) {
            add_times(sums, learner->rows[entry->change.row].weights, (float)entry->change.amount * scale);
            continue;
        }
        Mark mark = (Mark)entry->change.amount;
        if (mark == POSITION && (is_whole = count < learner->moment_room)) {
            Moment *moment = learner->moments + count++;
            for (int unit = 0; unit < HIDDEN; unit++)
                moment->active[unit] = sums[unit] > 0 ? sums[unit] : 0;
            moment->outlook = outlook(learner->net->outputs, moment->active, entry[1].number);
            moment->luck = (Outlook){0, 0};
            moment->end = entry, moment->follows_own = entry[2].number > 0, moment->is_cut = false;
        } else if (mark == DETOUR && count) {
            learner->moments[count - 1].is_cut = true;
        } else if (mark == LUCK && count) {
            learner->moments[count - 1].luck = (Outlook){entry[1].number, entry[2].number};
        } else if (mark == RESULT) {
            result = (Outlook){entry[1].number, entry[2].number}, has_result = is_whole;
        } else if (mark == GAME_ENDS) {
            go_back(learner, first, count, has_result ? &result : NULL, scale);
            return entry + MARK_SIZE;
        }
        entry += MARK_SIZE - 1;
    }
}

static float updated_square(Row *row) {
    row->square += (dot(row->gradient, row->gradient) / (float)HIDDEN - row->square) / 50;
    row->fading += (1 - row->fading) / 50;
    return row->square / row->fading;
}

// A row's step is its gradient over the usual size of that, plus a floor, so that a rare input's few examples aren't
// blown up. The weights must fit 16 bits.
static void improve(Learner *learner, Row *row, float rate, float floor) {
    float step = rate * row->pace / (__builtin_sqrtf(row->square / row->fading) + floor + 1e-6f);
    for (int unit = 0; unit < HIDDEN; unit++) {
        row->weights[unit] = limited(row->weights[unit] + row->gradient[unit] * step, 7.9f);
        row->gradient[unit] = 0;
    }
    row->is_touched = false;
    learner->work += WORK_OF_A_ROW;
}

// One step of learning, from these notes. The more rows they touch, the less each is moved.
EXPORTED void riad_study(Learner *learner, const Entry *notes, Word count) {
    Net *net = learner->net;
    for (const Entry *next = notes; next < notes + count;)
        next = study_game(learner, next);
    float squares = 0, touched = 1;
    for (Row *row = learner->rows + 1; row < learner->rows + net->row_count; row++)
        if (row->is_touched)
            squares += updated_square(row), touched++;
    float floor = learner->floor * __builtin_sqrtf(squares / touched);
    for (Word number = 1; number < net->row_count; number++) {
        Row *row = learner->rows + number;
        if (!row->is_touched)
            continue;
        improve(learner, row, learner->rate / __builtin_sqrtf(touched), floor);
        for (int unit = 0; unit < HIDDEN; unit++)
            net->rows[number * HIDDEN + unit] = (int16_t)(row->weights[unit] * (float)WHOLE_WEIGHT);
    }
    for (Word number = 0; number < OUTPUT_ROWS; number++) {
        updated_square(learner->output_rows + number);
        improve(learner, learner->output_rows + number, learner->output_rate, 0);
        memcpy((float *)net->outputs + number * HIDDEN, learner->output_rows[number].weights, sizeof(float[HIDDEN]));
    }
    learner->work += WORK_OF_A_STUDY + WORK_OF_A_NOTE * count;
}
