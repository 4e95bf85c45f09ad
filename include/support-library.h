/* Part of support.c: where a team's C library differs from the usual one. */
#include <stdint.h>
#include <stdlib.h>

#define IMPORT(name) __attribute__((import_module("gridsoccer"), import_name(#name)))
/* A team's own function of the same name takes its place. */
#define REPLACEABLE __attribute__((weak))

IMPORT(random) double game_random(void);

/* All chance comes from the game's seed. A seed of the team's own, such as the time, is ignored. */
static int random_bits(void) { return game_random() * (RAND_MAX + 1.0); }
REPLACEABLE int rand(void) { return random_bits(); }
REPLACEABLE long random(void) { return random_bits(); }
REPLACEABLE long lrand48(void) { return random_bits(); }
REPLACEABLE long mrand48(void) { return (uint32_t)(game_random() * 0x1p32); }
REPLACEABLE double drand48(void) { return game_random(); }
REPLACEABLE void srand(unsigned seed) {}
REPLACEABLE void srandom(unsigned seed) {}
REPLACEABLE void srand48(long seed) {}

/* The judge tells these two traps from others by the names of their functions. */
__attribute__((noinline)) _Noreturn void gridsoccer_out_of_memory(void) { __builtin_trap(); }
_Noreturn void __ubsan_handle_type_mismatch_minimal_abort(void) { __builtin_trap(); }

/* malloc grows the memory through this. Passing the limit forfeits the game there and then. */
void *sbrk(intptr_t bytes) {
  const uintptr_t page = 65536;
  uintptr_t pages_before = __builtin_wasm_memory_grow(0, bytes / page + (bytes % page != 0));
  if (pages_before == UINTPTR_MAX) gridsoccer_out_of_memory();
  return (void *)(pages_before * page);
}
