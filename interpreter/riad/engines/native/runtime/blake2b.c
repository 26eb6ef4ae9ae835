#include "blake2b.h"

static const uint64_t START[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
                                  0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

// The order in which each round takes the block's words, a hexadecimal digit each from the left.
static const uint64_t ORDERS[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8,
                                    0x905724afe1bc683d, 0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a,
                                    0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

void begin_hash(Hash *hash, unsigned digest_size) {
    *hash = (Hash){0};
    for (int at = 0; at < 8; at++)
        hash->state[at] = START[at];
    hash->state[0] ^= 0x01010000 | digest_size;
}

static inline uint64_t turned(uint64_t word, int bits) { return word >> bits | word << (64 - bits); }

// These are macros so that the rounds are written out, and `v` stays in registers.
#define TAKEN(round, at) hash->block[ORDERS[(round) % 10] >> (60 - 4 * (at)) & 15]
#define HALF(a, b, c, d, word, far, near)                                                                              \
    (v[a] += v[b] + (word), v[d] = turned(v[d] ^ v[a], far), v[c] += v[d], v[b] = turned(v[b] ^ v[c], near))
#define MIX(round, at, a, b, c, d)                                                                                     \
    (HALF(a, b, c, d, TAKEN(round, at), 32, 24), HALF(a, b, c, d, TAKEN(round, at + 1), 16, 63))
#define ROUND(r)                                                                                                       \
    (MIX(r, 0, 0, 4, 8, 12), MIX(r, 2, 1, 5, 9, 13), MIX(r, 4, 2, 6, 10, 14), MIX(r, 6, 3, 7, 11, 15),                 \
     MIX(r, 8, 0, 5, 10, 15), MIX(r, 10, 1, 6, 11, 12), MIX(r, 12, 2, 7, 8, 13), MIX(r, 14, 3, 4, 9, 14))

void compress(Hash *hash, int is_last) {
    uint64_t v[16];
    for (int at = 0; at < 8; at++)
        v[at] = hash->state[at], v[at + 8] = START[at];
    v[12] ^= hash->length;
    v[14] = is_last ? ~v[14] : v[14];
    ROUND(0), ROUND(1), ROUND(2), ROUND(3), ROUND(4), ROUND(5);
    ROUND(6), ROUND(7), ROUND(8), ROUND(9), ROUND(10), ROUND(11);
    for (int at = 0; at < 8; at++)
        hash->state[at] ^= v[at] ^ v[at + 8];
    for (int at = 0; at < 16; at++)
        hash->block[at] = 0;
}
