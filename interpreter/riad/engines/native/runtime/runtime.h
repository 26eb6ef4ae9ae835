// What the files of the runtime offer one another. Generated code doesn't see it.
#ifndef RIAD_RUNTIME_H
#define RIAD_RUNTIME_H

#include "operations.h"
#include <setjmp.h>

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED __attribute__((visibility("default")))
#endif

// Apple's plain setjmp also saves the signal mask, which takes a system call.
#ifdef __APPLE__
#define CATCH _setjmp
#define THROW _longjmp
#else
#define CATCH setjmp
#define THROW longjmp
#endif

#define EACH(item, g, list)                                                                                            \
    for (Word *item = items(g, list), *item##_end = item + length(list); item < item##_end; item++)

// ---- The ruleset's records, as native/image.py writes them

typedef struct {
    Word viewers, owner, active, jumbled, in_a_row, stream;
} Zone;

typedef struct {
    Word alike, name, live_slot, live_bit, own_slots, pointers;
    Word stock_slot, hand_slot; // of a token; plus a player, they are that player's
} Thing;

// `untested` is a list of answers, or ALL_UNTESTED. `with_pieces` lists the places in its frame that hold pieces.
typedef struct {
    Word with_pieces, chooser_at, holds, secret, unseen, chooses_thing, untested;
} Point;

enum { ALL_UNTESTED = 1 };

static inline const Zone *zone_at(Game *g, Word slot) { return (Zone *)items(g, g->words[g->rules.zones + slot]); }
static inline const Thing *thing_at(Game *g, Word id) { return (Thing *)items(g, g->words[g->rules.things + id]); }
static inline bool is_piece(Game *g, Word id) {
    return (uint64_t)(id - g->rules.first_piece) < (uint64_t)g->rules.piece_count;
}
static inline Word word_of(Game *g, Word piece) { return g->words[g->rules.pieces_slot + piece]; }
static inline Word place_in(Word word) { return word >> PLACE_SHIFT & PLACE; }

static inline const Point *point_numbered(Game *g, Word number) {
    Word points = items(g, g->rules.points)[number & ((1 << ROUTINE_BITS) - 1)];
    return (Point *)items(g, items(g, points)[number >> ROUTINE_BITS]);
}

static inline const Point *point_of(Game *g, Word frame) { return point_numbered(g, items(g, frame)[0]); }

// ---- state.c

Word *zeroed(Game *g, Word count);
Word new_stamp(Game *g);
Word snapshot(Game *g);
void restore(Game *g, Word slots);
void tidy(Game *g);
uint64_t changes_since(Game *g, uint32_t mark);

// ---- values.c

// Values in the order in which they were added.
typedef struct {
    Word *keys, *index;
    Word count, capacity;
} Set;

uint64_t scrambled(uint64_t number);
uint64_t hash_of(Game *g, Word value);
Word size_of(Game *g, Word list);
Word number_in(Game *g, Set *set, Word key, bool add);
void sort_by_key(Game *g, Word *pairs, Word count, int direction);
void sort_numbers(Game *g, Word *numbers, Word count);

static inline bool equal(Game *g, Word left, Word right) {
    return left == right || (is_list(left) && op_same(g, left, right));
}

static inline Word pair(Game *g, Word first, Word second) { return op_list(g, 2, (Word[]){first, second}); }
static inline Word first_of(Game *g, Word list) { return items(g, list)[0]; }
static inline Word second_of(Game *g, Word list) { return items(g, list)[1]; }

// ---- costs.c

Word merged(Game *g, Word *terms, Word count);
const Word *first_open(Game *g, Word cost);

// ---- pieces.c and chance.c

void relight(Game *g, Word piece);
void count_token(Game *g, Word piece, Word place, Word change);
Word shuffled(Game *g, Word stream, Word pieces);
bool is_without_chance(Game *g);
Word seed_text(Game *g, uint64_t seed);

// ---- machine.c

void begin(Game *g);
void answer(Game *g, Word index);
void reopen(Game *g);

// ---- driver.c

Status guarded(Game *g, Status (*work)(Game *, void *), void *argument);
void load(Game *g, Word start);

typedef struct Minds Minds;

// ---- foresight.c: what the engine calls in a move that a bot imagines

typedef enum { BY_ROLL = 1, BY_SHUFFLE, BY_SIGHT, BY_SECRETS } Halt;

static inline bool is_imagined(Game *g) { return g->foresight && !g->trials; }

_Noreturn void halt_by(Game *g, Halt why);
void foresee_sight(Game *g, Word pieces, Word viewers);
void foresee_frames(Game *g, Word stack);
Word foreseen_item(Game *g, Word list);
Word foreseen_roll(Game *g, Word count, Word hits);

// ---- redeal.c and sampling.c. A stream is as in engines/stream.py.

#define GAMMA 0x9E3779B97F4A7C15u

static inline uint64_t next_in(uint64_t *stream) { return scrambled(*stream += GAMMA); }
static inline Word below(uint64_t *stream, Word count) { return (Word)(next_in(stream) % (uint64_t)count); }

const Word *redeal(Game *g, Word player, uint64_t *stream);
Word swapped(Game *g, Word value, const Word *swaps);
void sample(Game *g, Word player, uint64_t seed);

// ---- bans.c

bool is_banned(Game *g, Word index);
bool has_ban(Game *g, Word player);
Word allowed_pick(Game *g, uint64_t pick);

// ---- tally.c: the columns of engines/outcomes.py, and how far they are filled

struct Tally {
    bool *finished;
    Word *decisions, *misgivings, *breaches, *scores;
    uint16_t *winners, *offered, *taken;
    int32_t *places;
    Word *watched;
    const Word *watch;
    Word *points;      // rows of four
    Word *reason_text; // each reason: its lists as their tagged lengths and then their items
    Word *reasons;     // a hash table; for each: its hash, its number from 1, and its latest row for each seat
    Word *standings;   // rows of the game, each seat's points, and each of `stocks`
    Word stocks;       // a list
    Word watch_count, point_room, text_room, reason_room, standing_room, round_stride;
    Word game, point_count, first_point, text_length, reason_count, standing_count, first_standing, rounds_met;
};

void count_game(Game *g, Word decisions);
void drop_game(Game *g);

#endif
