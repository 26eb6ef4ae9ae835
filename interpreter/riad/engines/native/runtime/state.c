// Undoing trials, copying the slots, and collecting garbage.
#include "runtime.h"
#include <string.h>

enum { ENTRY = 3, LEAST_GARBAGE = 8192 }; // an entry of the trail is a slot, its old content and its new one

void remember(Game *g, Word slot, Word value) {
    if (g->trail + ENTRY > g->trail_end)
        fail(g, OUT_OF_ROOM);
    Word *entry = g->words + g->trail;
    entry[0] = slot, entry[1] = g->words[slot], entry[2] = value;
    g->trail += ENTRY;
}

uint32_t begin_fork(Game *g) {
    uint32_t mark = g->trail;
    g->trials++;
    put(g, QUEUE, g->words[QUEUE]);
    put(g, HEAD, NEVER_RELEASED);
    return mark;
}

// Ends the innermost trial or fork.
void undo(Game *g, uint32_t mark) {
    for (const Word *entry = g->words + g->trail, *end = g->words + mark; entry > end;) {
        entry -= ENTRY;
        g->words[entry[0]] = entry[1];
    }
    g->trail = mark;
    g->trials--;
}

// A hash that is equal for equal positions, by whatever way they were reached from the mark.
uint64_t changes_since(Game *g, uint32_t mark) {
    uint64_t sum = 0;
    for (const Word *entry = g->words + mark; entry < g->words + g->trail; entry += ENTRY) {
        uint64_t salt = (uint64_t)entry[0] * GAMMA;
        if (entry[0] >= PLAYERS)
            sum += scrambled(hash_of(g, entry[2]) + salt) - scrambled(hash_of(g, entry[1]) + salt);
    }
    return sum;
}

void fill(Game *g, Word slot, Word value, Word count) {
    for (Word at = slot; at < slot + count; at++)
        put(g, at, value);
}

Word *zeroed(Game *g, Word count) { return memset(allocate(g, count), 0, (size_t)count * sizeof(Word)); }

// A number that is nowhere in the table of marks.
Word new_stamp(Game *g) {
    if (g->stamp == INT32_MAX) {
        memset(g->words + g->rules.marks, 0, (size_t)(g->rules.slot_count + g->rules.thing_count) * sizeof(Word));
        g->stamp = 0;
    }
    return ++g->stamp;
}

Word snapshot(Game *g) { return op_list(g, g->rules.slot_count, g->words); }

void restore(Game *g, Word slots) { memcpy(g->words, items(g, slots), (size_t)length(slots) * sizeof(Word)); }

// Copies the lists among these words to the top of the heap, and names them by where they will lie once moved down.
static void keep(Game *g, Word *words, Word count, Word drop) {
    check_stack(g);
    for (Word *word = words; word < words + count; word++) {
        if (is_list(*word) && offset_of(*word) >= g->heap) {
            Word copy = op_list(g, length(*word), items(g, *word));
            keep(g, items(g, copy), length(copy), drop);
            *word = copy - (drop << 32);
        }
    }
}

// Only between moves, when nothing but the slots holds a list.
void tidy(Game *g) {
    uint32_t old_top = g->top;
    keep(g, g->words, g->rules.slot_count, old_top - g->heap);
    uint32_t live = g->top - old_top;
    memmove(g->words + g->heap, g->words + old_top, live * sizeof(Word));
    g->top = g->heap + live;
    g->tidy_at = g->top + 4 * live + LEAST_GARBAGE;
}
