// As ir/graphs.py, step for step.
#include "runtime.h"

enum { MAX_TRAIL = 500 };
#define MAX_LENGTH ((Word)1000000000000)

static Word row_of(Game *g, Word table, Word first, Word place) { return op_item_at(g, table, place - first + 1); }

static Set set_of(Game *g, Word list) {
    Set found = {0};
    EACH(item, g, list)
        number_in(g, &found, *item, true);
    return found;
}

static bool has(Game *g, Set *set, Word key) { return number_in(g, set, key, false) >= 0; }

// Adds to `found` all that can be reached from its places from `start` on.
static void spread(Game *g, Word links, Word first, Set *found, Word start, Set *allowed, Word steps) {
    for (Word at = start, ring_end = start; at < found->count; at++) {
        if (at == ring_end) {
            if (steps-- <= 0)
                return;
            ring_end = found->count;
        }
        Word row = row_of(g, links, first, found->keys[at]);
        spend(g, length(row) / 2);
        for (const Word *link = items(g, row); link < items(g, row) + length(row); link += 2)
            if (has(g, allowed, link[1]))
                number_in(g, found, link[0], true);
    }
}

Word op_reach(Game *g, Word links, Word first, Word starts, Word allowed, Word steps) {
    spend(g, length(starts) + length(allowed));
    Set found = {0}, open = set_of(g, allowed);
    EACH(start, g, starts)
        if (*start)
            number_in(g, &found, *start, true);
    spread(g, links, first, &found, 0, &open, steps);
    return found.count ? list_of(g, found.keys, found.count) : 0;
}

Word op_regions(Game *g, Word links, Word first, Word places) {
    spend(g, length(places));
    Set found = {0}, open = set_of(g, places);
    Word regions = op_room_for(g, places);
    EACH(place, g, places) {
        Word start = found.count;
        if (*place && number_in(g, &found, *place, true) == start) {
            spread(g, links, first, &found, start, &open, length(places));
            regions = op_grown(g, regions, op_list(g, found.count - start, found.keys + start));
        }
    }
    return op_finished(regions);
}

// By the numbers of the things in their set. Of one that is listed twice, the last length stands.
static Word *lengths_of(Game *g, Set *set, Word things, Word lengths) {
    Word *found = allocate(g, set->count);
    for (Word at = 0; at < length(things); at++) {
        Word given = lengths ? op_item_at(g, lengths, at + 1) : 1;
        found[number_in(g, set, items(g, things)[at], false)] = op_greatest_of(0, op_least_of(given, MAX_LENGTH));
    }
    return found;
}

typedef struct {
    Word cost, from, via, steps;
} Way;

static Word path_to(Game *g, const Way *ways, const Way *way) {
    Word count = way->steps, *path = allocate(g, count);
    for (; way->steps; way = ways + way->from)
        path[way->steps - 1] = way->via;
    return list_of(g, path, count);
}

// Each thing that is allowed leads to at most two places.
Word op_shortest_path(Game *g, Word links, Word first, Word ends, Word allowed, Word lengths) {
    spend(g, length(allowed));
    Set open = set_of(g, allowed), met = {0};
    const Word *length_of = lengths_of(g, &open, allowed, lengths);
    Word most = 1 + 2 * open.count, *waiting = zeroed(g, most), head = 0;
    Way *ways = (Way *)zeroed(g, most * (Word)(sizeof(Way) / sizeof(Word)));
    if (first_of(g, ends))
        number_in(g, &met, first_of(g, ends), true);
    while (head < met.count) {
        spend(g, lengths ? met.count - head : 1);
        Word best = head;
        for (Word at = head; lengths && at < met.count; at++)
            best = ways[waiting[at]].cost < ways[waiting[best]].cost ? at : best;
        Word place = waiting[best];
        for (; best > head; best--)
            waiting[best] = waiting[best - 1];
        head++;
        if (met.keys[place] == second_of(g, ends))
            return path_to(g, ways, ways + place);
        Word row = row_of(g, links, first, met.keys[place]);
        spend(g, length(row) / 2);
        for (const Word *link = items(g, row); link < items(g, row) + length(row); link += 2) {
            Word via = number_in(g, &open, link[1], false), known = met.count;
            if (via < 0)
                continue;
            Word to = number_in(g, &met, link[0], true), cost = ways[place].cost + length_of[via];
            if (to == known)
                waiting[to] = to;
            if (to == known || cost < ways[to].cost)
                ways[to] = (Way){cost, place, link[1], ways[place].steps + 1};
        }
    }
    return 0;
}

// Each edge has two halves, one for each way along it.
typedef struct {
    Game *g;
    const Word *edges, *length_of;
    Word *ends, *leaving, *next; // by half, the number of its end; by end, its first half; by half, the next from there
    Word *is_used, *trail, *best;
    Word best_length, best_count;
} Trails;

static void follow(Trails *trails, Word half, Word count, Word whole) {
    Game *g = trails->g;
    check_stack(g);
    trails->trail[count++] = trails->edges[half / 2], trails->is_used[half / 2] = true;
    if (whole > trails->best_length) {
        spend(g, count);
        trails->best_length = whole, trails->best_count = count;
        for (Word at = 0; at < count; at++)
            trails->best[at] = trails->trail[at];
    }
    for (Word other = trails->leaving[trails->ends[half]]; other >= 0; other = trails->next[other]) {
        spend(g, 1);
        if (!trails->is_used[other / 2])
            follow(trails, other, count, whole + trails->length_of[other / 2]);
    }
    trails->is_used[half / 2] = false;
}

Word op_longest_trail(Game *g, Word ends, Word first, Word edges, Word lengths, Word stops) {
    if (length(edges) > MAX_TRAIL)
        fault(g);
    spend(g, length(edges) + length(stops));
    Set own = set_of(g, edges), met = {0}, closed = set_of(g, stops);
    Word count = own.count, halves = 2 * count;
    Trails trails = {.g = g, .edges = own.keys, .length_of = lengths_of(g, &own, edges, lengths)};
    trails.ends = allocate(g, halves), trails.leaving = allocate(g, halves), trails.next = allocate(g, halves);
    trails.is_used = zeroed(g, count), trails.trail = allocate(g, count), trails.best = allocate(g, count);
    for (Word half = 0; half < halves; half++)
        trails.leaving[half] = -1;
    for (Word half = halves; half--;) {
        if (!own.keys[half / 2])
            continue;
        const Word *pair = items(g, row_of(g, ends, first, own.keys[half / 2]));
        Word start = number_in(g, &met, pair[half % 2], true);
        trails.ends[half] = number_in(g, &met, pair[1 - half % 2], true);
        if (!has(g, &closed, pair[half % 2]))
            trails.next[half] = trails.leaving[start], trails.leaving[start] = half;
    }
    for (Word half = 0; half < halves; half++)
        if (own.keys[half / 2])
            follow(&trails, half, 0, trails.length_of[half / 2]);
    return list_of(g, trails.best, trails.best_count);
}
