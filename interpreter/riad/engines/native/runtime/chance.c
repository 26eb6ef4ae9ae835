// As engines/python/chance.py, bit for bit. The SEED slot holds the seed's decimal text.
#include "blake2b.h"
#include "runtime.h"

Word seed_text(Game *g, uint64_t seed) {
    Word digits[20], *first = digits + 20;
    do
        *--first = '0' + (Word)(seed % 10);
    while (seed /= 10);
    return op_list(g, digits + 20 - first, first);
}

static void add_text(Game *g, Hash *hash, Word text) {
    EACH(byte, g, text)
        add_byte(hash, (uint64_t)*byte);
}

static void next_key(Game *g, Word stream, Hash *key) {
    Word uses = offset_of(g->words[STREAM_USES]) + stream;
    begin_hash(key, 16);
    add_text(g, key, g->words[SEED]);
    add_byte(key, '/');
    add_text(g, key, items(g, g->rules.stream_names)[stream]);
    add_byte(key, '/');
    add_text(g, key, seed_text(g, (uint64_t)g->words[uses]));
    end_hash(key);
    put(g, uses, g->words[uses] + 1);
}

// The key as a big-endian number, modulo a count below 2^56.
static Word drawn(Game *g, Word source, Word count) {
    Hash key;
    next_key(g, items(g, g->rules.step_streams)[source], &key);
    uint64_t rest = __builtin_bswap64(key.state[0]) % (uint64_t)count, low = __builtin_bswap64(key.state[1]);
    int bits = count >> 32 ? 8 : 32;
    for (int done = 0; done < 64; done += bits)
        rest = (rest << bits | low << done >> (64 - bits)) % (uint64_t)count;
    return (Word)rest;
}

// Whether there has been none in this game so far.
bool is_without_chance(Game *g) { return op_occurrences(g, g->words[STREAM_USES], 0) == length(g->words[STREAM_USES]); }

Word op_roll(Game *g, Word source, Word list) {
    if (!list)
        fault(g);
    return is_imagined(g) ? foreseen_item(g, list) : items(g, list)[drawn(g, source, length(list))];
}

Word op_by_chance(Game *g, Word source, Word hits, Word out_of) {
    if (out_of < 1)
        fault(g);
    if (is_imagined(g))
        return foreseen_roll(g, out_of, hits > 0 ? hits : out_of) < hits;
    return drawn(g, source, out_of) < hits;
}

Word shuffled(Game *g, Word stream, Word pieces) {
    if (is_imagined(g))
        halt_by(g, BY_SHUFFLE);
    Hash key, rank;
    next_key(g, stream, &key);
    Word keyed = op_room_for(g, pieces);
    EACH(piece, g, pieces) {
        begin_hash(&rank, 8);
        rank.block[0] = key.state[0], rank.block[1] = key.state[1], rank.length = 16;
        add_text(g, &rank, thing_at(g, *piece)->name);
        end_hash(&rank);
        // The digest goes in two parts, since not every 64 bits are a number.
        uint64_t digest = __builtin_bswap64(rank.state[0]);
        keyed = op_grown(g, keyed, pair(g, pair(g, (Word)(digest >> 32), (Word)(digest & UINT32_MAX)), *piece));
    }
    return op_ascending(g, keyed);
}
