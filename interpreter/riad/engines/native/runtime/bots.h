// What the files of the built-in bots offer one another. bots/bindings.py mirrors the records that Python fills.
#ifndef RIAD_BOTS_H
#define RIAD_BOTS_H

#include "runtime.h"

enum { HIDDEN = 64, WHOLE_INPUT = 64, WHOLE_WEIGHT = 4096, LANES = 8 };

// ---- The tables of bots/inputs.py and bots/nets.py

typedef enum { NUMBER, NUMBERS, THINGS, SEATS, LOADS, PRESENCE, LEAD, TOP } Shape;
typedef enum { ALL, OWNER, NOBODY } Viewers;

typedef struct {
    int32_t shape, viewers, counter, details, first_thing, things, via, at, loops;
} Reader;

typedef struct {
    int32_t feature, rungs, by_seat;
} Counter;

typedef struct {
    int32_t low, high;
} Rung;

typedef struct {
    const Reader *readers;
    const int32_t *slot_readers, *owners, *bearers, *first_points, *point_readers, *details;
    const Counter *counters;
    const Rung *rungs;
    Word view_stride, owners_per_counter;
} Inputs;

typedef struct {
    float margin[HIDDEN], win[HIDDEN], rest[HIDDEN];
} Outputs;

enum { MARGIN_BIAS, WIN_BIAS, WIN_BY_MARGIN }; // all that `rest` holds

typedef struct {
    uint16_t *row_of;    // by feature; 0, whose row is empty, for one that the net has never met
    int32_t *feature_of; // by row
    int16_t *rows;
    Outputs *outputs;
    Word row_count, row_room, all_by_seat, usual_decisions;
    float per_point, margin_worth;
} Net;

// ---- The bots

// What a seat saw and did in practice: changes of its inputs, and marks. A mark has no row, and two numbers follow it.
typedef union {
    struct {
        uint16_t row;
        int16_t amount;
    } change;
    float number;
} Entry;

typedef enum { GAME_BEGINS, POSITION, DETOUR, LUCK, RESULT, GAME_ENDS } Mark;
enum { MARK_SIZE = 3, RECENT = 16 };

// A position as one seat knows it. The counts and the sums are those of the slots in `seen`.
typedef struct {
    Word player;
    Net *net;
    Word *seen, *counts;
    Entry *notes;
    Word note_count, note_room;
    Word fancy; // in practice: a slot that the seat likes to see full
    double fondness;
    uint64_t hash, recent[RECENT]; // of the counts; and of the positions in which the seat last decided
    Word decided;
    uint32_t sums[HIDDEN];
} View;

// With no `samples`, a seat in a run plays at random, and one in practice searches the real position if it can.
// It passes over the best move left `slips` times in a hundred.
typedef struct {
    Word samples, tries, simulations, slips;
} Style;

struct Minds {
    Inputs inputs;
    Word *known, *before, *changes; // scratch: by slot, likewise, and by counter and owner
    int32_t *dirty, *touched;
    Word players;
    Word work;   // about a nanosecond for each, but the same on every machine
    Word faults; // met only in looking ahead
    Style styles[MAX_PLAYERS + 1];
    View views[MAX_PLAYERS + 1];
};

#define EACH_VIEW(view, minds) for (View *view = (minds)->views + 1; view <= (minds)->views + (minds)->players; view++)

// ---- inputs.c

void look(Game *g, Minds *minds, View *view);
void take_as_seen(Game *g, Minds *minds, View *view);
void glance(Game *g, Minds *minds, View *view, uint32_t *sums);
void forget(Game *g, Minds *minds, View *view);

// ---- net.c

typedef struct {
    float margin, win;
} Outlook;

void add_input(View *view, Word feature, Word amount, uint32_t *sums);
float limited(float number, float limit);
float dot(const float *one, const float *other);
Outlook outlook(const Outputs *outputs, const float *active, float lead);
float lead_of(Game *g, Word player);
float lead_in_units(Game *g, const View *view);
float win_share(Game *g, Word player);
Outlook outlook_of(Game *g, Minds *minds, View *view);
float judge(Game *g, Minds *minds, View *view);

// ---- foresight.c

enum { MOST_ROLLS = 4, MOST_OUTCOMES = 36 };

// A move that the player imagines. If it `lists_rolls`, it doesn't halt at them, and they fall as `picks` says.
struct Foresight {
    Word player;
    Word lists_rolls, rolls, outcomes, picks[MOST_ROLLS], choices[MOST_ROLLS];
    float likelihood, unlisted; // of this outcome; of all so far that halted nonetheless
    Word stack;                 // the frame that is running, and those below it
};

Status imagine(Game *g, Minds *minds, Foresight *foresight, Word index);
bool are_few(const Foresight *foresight);
bool next_outcome(Foresight *foresight);

// ---- greedy.c, mcts.c and choosing.c. A search adds to the worths of the moves, and leaves the position changed.

#define WORST (-1e6f)

typedef struct {
    float worth, unbiased; // with and without the seat's fancy
} Worth;

void search_own_run(Game *g, Minds *minds, Word tries, Worth *worths);
void search_tree(Game *g, Minds *minds, Word simulations, Worth *worths);
Word best_move(Game *g, Minds *minds, uint64_t stream, bool *is_best);
Word bot_move(Game *g, Minds *minds, uint64_t stream, Word made);
void start_afresh(Game *g, Minds *minds);
void make_room_for_bots(Game *g, Minds *minds);

#endif
