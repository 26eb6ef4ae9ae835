// A game's state, and what the rest of the runtime and the generated code do with it.
//
// The state is one array of words with no pointer in it: the slots, numbered as in Python, then the ruleset's
// constants, then a heap of lists. A word is a number or a list. A list is a tag, its place in the array and its
// length, and never changes once made; the empty one is 0. Within a move the heap only grows.
#ifndef RIAD_GAME_H
#define RIAD_GAME_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Word;

#define LIST_TAG ((Word)1 << 61)
#define DECLINED (-((Word)1 << 62))
#define NEXT_ITEM (((Word)1 << 32) - 1) // added to a list, it drops the first item
#define MAX_NUMBER ((Word)1000000000000000)

// As in ir/slots.py. Slots that only Python has a use for hold the stack, the secret moves and the player; and why a
// bot's imagined move has halted, with the frame that it answered and its answer.
enum {
    STACK = 0,
    SECRET_MOVES = 1,
    TO_MOVE = 2,
    HALTED_BY = 3,
    SEED = 4,
    STREAM_USES = 5,
    LAST_FRAME = 6,
    TOGETHER = 7,
    LAST_ANSWER = 8,
    LOTS = 9,
    WATCH = 10,
    ANSWERS = 12,
    HEAD = 14,
    QUEUE = 15,
    PLAYERS = 16,
    NEVER_RELEASED = 1 << 9,
    DEPENDENT = 1 << 10,
    SECRET = 1 << 20,
    MAX_PLAYERS = 16,
    PLACE_SHIFT = 17,
    LOT_SHIFT = 37,
    KNOWN = (1 << 17) - 1,
    PLACE = (1 << 20) - 1,
};

// As in compiler/points.py, compiler/program.py, ir/ops.py, ir/values.py and ir/costs.py.
enum {
    ASKING = 0,
    HEAD_DONE = -1,
    FAILED = -2,
    GAME_OVER = -3,
    SECRETS_BEGIN = -4,
    ROUTINE_BITS = 20,
    STEPS_PER_MOVE = 2000000,
    STEPS_PER_STOP = 20,
    MAX_DEPTH = 1500,
    FREE_ITEMS = 24,
    MAX_LIST = 10000,
    MAX_OPEN_TERMS = 10,
};

// How a call from Python ends. Python plays a game that met a fault again, for the diagnosis.
typedef enum { DONE, FAULT, OUT_OF_ROOM, TALLY_FULL, PAUSED, HALTED, BANNED } Status;

// The ruleset, as native/image.py writes it. The tables are places in the state's array.
typedef struct {
    Word slot_count, pieces_slot, points_slot, everybody, first_piece, piece_count, thing_count, steps_per_copy;
    Word zones;                      // table by slot: a Zone, as a list
    Word things;                     // table by id: a Thing, as a list
    Word stock_slots;                // table by id
    Word marks, amounts;             // scratch tables, by slot or id
    Word points;                     // list by routine and then by count: a Point, as a list
    Word stream_names, step_streams; // lists: bytes by stream, and the stream of each source of chance
    Word referring_slots;            // list
    Word automata;                   // players, as bits
} Rules;

typedef struct Tally Tally;
typedef struct Foresight Foresight;
enum { MAX_SIGNAL = 2 * MAX_DEPTH };

// The state, after what one thread needs in order to work on it.
typedef struct Game {
    Rules rules;
    uint32_t heap, top, room;     // where the heap starts, has got to, and must end
    uint32_t tidy_at;             // when to collect garbage
    uint32_t trail, trail_end;    // old contents of what trials have changed; they lie beyond the room
    int32_t steps, trials, stamp; // left in this move; how many are open; the latest in `marks`
    int32_t signal, unwound;      // why the routines stopped, and how many frames they left
    Word answer;
    Word has_peeked; // set by a step that goes by a secret without showing it
    Word round;      // the number of the routine whose beginnings are counted, plus 1
    Word ban;        // as in engines/bans.py, or 0
    uintptr_t stack_floor;
    void *escape;
    Tally *tally;
    Foresight *foresight;
    Word frames[MAX_SIGNAL];
    Word words[];
} Game;

_Noreturn void fail(Game *g, Status why);
_Noreturn void fault(Game *g);

static inline bool is_list(Word value) { return (uint64_t)value >> 61 == 1; }
static inline Word length(Word list) { return (uint32_t)list; }
static inline uint32_t offset_of(Word list) { return (uint32_t)(list >> 32) & ((1u << 29) - 1); }
static inline Word *items(Game *g, Word list) { return g->words + offset_of(list); }
static inline Word list_at(Word offset, Word count) { return count ? LIST_TAG | offset << 32 | count : 0; }
static inline Word list_of(Game *g, const Word *first, Word count) { return list_at(first - g->words, count); }

static inline Word *allocate(Game *g, Word count) {
    if (count > (Word)(g->room - g->top))
        fail(g, OUT_OF_ROOM);
    Word *first = g->words + g->top;
    g->top += (uint32_t)count;
    return first;
}

// A trial changes the state in place, and is undone from its trail. HEAD and QUEUE may be written directly.
void remember(Game *g, Word slot, Word value);
uint32_t begin_fork(Game *g);
void undo(Game *g, uint32_t mark);

static inline void put(Game *g, Word slot, Word value) {
    if (g->trials)
        remember(g, slot, value);
    g->words[slot] = value;
}

void fill(Game *g, Word slot, Word value, Word count);

static inline void spend(Game *g, Word steps) {
    if (steps > g->steps)
        fault(g);
    g->steps -= (int32_t)steps;
}

// Python decides what becomes of rules that would need more of C's stack than a thread can count on.
static inline void check_stack(Game *g) {
    if ((uintptr_t)__builtin_frame_address(0) < g->stack_floor)
        fault(g);
}

static inline void enter(Game *g, int depth, Word steps) {
    if (depth > MAX_DEPTH)
        fault(g);
    check_stack(g);
    spend(g, steps);
}

// A routine that stops gives its signal and returns true. It and each of its callers then add a frame.
static inline Word halt(Game *g, int signal) {
    g->signal = signal;
    g->unwound = 0;
    return true;
}

Word add_frame(Game *g, Word count, const Word *frame);
void enqueue(Game *g, Word count, const Word *frame);
uint32_t begin_trial(Game *g);
Word try_out(Game *g, int depth, uint32_t mark, Word stopped);
void count_choice(Game *g, Word player, Word answers, Word answer);
void count_round(Game *g);
void heed_ban(Game *g, Word point, Word player, Word answer);
void end_turn(Game *g, bool set_up);

static inline bool release(Game *g) { return !--g->words[HEAD] && g->words[QUEUE] && halt(g, HEAD_DONE); }

static inline bool ask(Game *g, Word answers) {
    g->words[ANSWERS] = answers;
    return halt(g, ASKING);
}

static inline bool must_ask(Game *g, Word answers) {
    return (length(answers) != 1 || g->words[HEAD] >= SECRET || g->words[TOGETHER]) && ask(g, answers);
}

// The generated code defines these.
Word resume(Game *g, int depth, const Word *frame);
Word options_at(Game *g, const Word *frame);
Word winners_of(Game *g);
bool invariants_hold(Game *g);

#endif
