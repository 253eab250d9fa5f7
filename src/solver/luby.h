/* The lengths of runs between restarts, by Luby, Sinclair and Zuckerman. */
#ifndef SOLVER_LUBY_H
#define SOLVER_LUBY_H

#include <stdint.h>

/* Term `index`, from 1, of 1 1 2 1 1 2 4 ... */
static inline uint64_t get_luby_term(uint64_t index) {
    while (index & (index + 1)) {
        index -= (UINT64_C(1) << (63 - __builtin_clzll(index))) - 1;
    }
    return (index + 1) / 2;
}

#endif
