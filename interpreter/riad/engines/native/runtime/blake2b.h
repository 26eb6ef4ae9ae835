// BLAKE2b without a key, as RFC 7693 defines it.
#ifndef RIAD_BLAKE2B_H
#define RIAD_BLAKE2B_H

#include <stdint.h>

typedef struct {
    uint64_t state[8], block[16], length;
} Hash;

void begin_hash(Hash *hash, unsigned digest_size);
void compress(Hash *hash, int is_last);

static inline void add_byte(Hash *hash, uint64_t byte) {
    if (hash->length && hash->length % 128 == 0)
        compress(hash, 0);
    hash->block[hash->length % 128 / 8] |= byte << 8 * (hash->length % 8);
    hash->length++;
}

// The digest is then the first bytes of `state`, each word's lowest first.
static inline void end_hash(Hash *hash) { compress(hash, 1); }

#endif
