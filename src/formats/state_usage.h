/* Detects mistyped state names in an automaton's file, from where each name occurs. */
#ifndef FORMATS_STATE_USAGE_H
#define FORMATS_STATE_USAGE_H

#include "base/text/source.h"
#include "roughcat/algebra.h"

typedef enum usage_flag {
    USAGE_DECLARED = 1 << 0,
    USAGE_FINAL = 1 << 1,
    USAGE_CHILD = 1 << 2,
    USAGE_TARGET = 1 << 3,
} usage_flag;

typedef struct state_usage {
    unsigned flags; /* 0 for a name that is not a state */

    /* The first occurrence, unless that is a declaration. The offsets are into `lines`. */
    uint64_t line_number;
    size_t line_offset;
    size_t name_offset;
} state_usage;

/* Ready once `in` and `lines.pool` are set and the rest is zero. */
typedef struct usage_table {
    source *in;
    ARRAY(state_usage) usages; /* by the id of the name */
    bool has_declarations;
    buffer lines; /* copies of the lines of first occurrences */
    uint64_t last_line_number;
    size_t last_line_offset;
} usage_table;

static inline unsigned get_usage(const usage_table *table, uint32_t name) {
    return name < table->usages.count ? table->usages.items[name].flags : 0;
}

void record_first_usage(usage_table *table, uint32_t name, usage_flag flag, const char *position);

/* `position` is in the current line. */
static inline void record_usage(usage_table *table, uint32_t name, usage_flag flag,
                                const char *position) {
    if (!get_usage(table, name)) {
        record_first_usage(table, name, flag, position);
    }
    table->usages.items[name].flags |= flag;
    table->has_declarations |= flag == USAGE_DECLARED;
}

/* For two names of one state. */
void merge_usage(usage_table *table, uint32_t from_name, uint32_t to_name);

/* Fails at an undeclared state that is evidently mistyped: a final one in no rule, where other
 * states are declared; or, if the language is empty, one that can be the cause. */
void check_state_usage(const usage_table *table, const interner *names,
                       const rc_automaton *automaton);

#endif
