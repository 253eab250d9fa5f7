/* Enumerates and samples the members of a family. Enumeration is lexicographic: the last choice
 * that has an alternative advances, and all later ones restart. The counts show which alternatives
 * are non-empty, so there is no backtracking. Sampling weights each alternative by its count (the
 * recursive method of Nijenhuis and Wilf). */
#include "automata/enumeration/choices.h"

#include "base/budget.h"
#include "base/numbers.h"
#include "base/symbols.h"

constexpr int RANDOM_BITS = 32;

void draw_random_number(mpz_ptr number, mpz_srcptr bound, uint64_t *seed) {
    const size_t bits = mpz_sizeinbase(bound, 2);
    do {
        mpz_set_ui(number, 0);
        for (size_t bit_count = 0; bit_count < bits; bit_count += RANDOM_BITS) {
            mpz_mul_2exp(number, number, RANDOM_BITS);
            mpz_add_ui(number, number, (uint32_t)(random_next(seed) >> RANDOM_BITS));
        }
        mpz_tdiv_r_2exp(number, number, bits);
    } while (mpz_cmp(number, bound) >= 0);
}

static const family *get_part(const member_iterator *iterator, const family *parent,
                              uint32_t part) {
    return &iterator->table->all.items[parent->parts[part]];
}

/* The first alternative from this one on that has members, or RC_NONE. */
static uint32_t find_alternative(const member_iterator *iterator, task pending, uint32_t from) {
    const family *const parent = &iterator->table->all.items[pending.family];
    const uint32_t length = pending.length_or_symbol;
    if (parent->kind == FAMILY_PRODUCT) {
        const length_range splits = get_split_range(iterator->table, parent, length);
        for (from = from < splits.first ? splits.first : from; from < splits.end; from++) {
            if (get_count(get_part(iterator, parent, 0), from) &&
                get_count(get_part(iterator, parent, 1), length - from)) {
                return from;
            }
        }
        return RC_NONE;
    }
    while (parent->kind == FAMILY_SUM && from < parent->part_count &&
           !get_count(get_part(iterator, parent, from), length)) {
        from++;
    }
    return from < parent->part_count ? from : RC_NONE;
}

static uint32_t sample_alternative(const member_iterator *iterator, task pending, uint64_t *seed) {
    const family *const parent = &iterator->table->all.items[pending.family];
    const uint32_t length = pending.length_or_symbol;
    mpz_ptr rank = iterator->spare[0];
    draw_random_number(rank, get_count(parent, length), seed);
    if (parent->kind == FAMILY_WORDS) {
        return (uint32_t)mpz_get_ui(rank);
    }
    for (uint32_t alternative = 0;; alternative++) {
        alternative = find_alternative(iterator, pending, alternative);
        if (parent->kind == FAMILY_SUM) {
            mpz_sub(rank, rank, get_count(get_part(iterator, parent, alternative), length));
        } else {
            mpz_submul(rank, get_count(get_part(iterator, parent, 0), alternative),
                       get_count(get_part(iterator, parent, 1), length - alternative));
        }
        budget_add_ticks(pool_get_context(iterator->pool), 4 + mpz_size(rank));
        if (mpz_sgn(rank) < 0) {
            return alternative;
        }
    }
}

static uint32_t add_task(member_iterator *iterator, family_id id, uint32_t length_or_symbol,
                         uint32_t next) {
    PUSH(iterator->pool, iterator->tasks, (task){id, length_or_symbol, next});
    return iterator->tasks.count - 1;
}

/* Returns the list of tasks that remain. */
static uint32_t take_alternative(member_iterator *iterator, uint32_t task_index,
                                 uint32_t alternative) {
    PUSH(iterator->pool, iterator->choices,
         (choice){task_index, alternative, iterator->tasks.count, iterator->nodes.count});
    const task pending = iterator->tasks.items[task_index];
    const family *const parent = &iterator->table->all.items[pending.family];
    if (parent->kind == FAMILY_WORDS) {
        return add_task(iterator, RC_NONE, parent->parts[alternative], pending.next);
    }
    if (parent->kind == FAMILY_SUM) {
        return add_task(iterator, parent->parts[alternative], pending.length_or_symbol,
                        pending.next);
    }
    uint32_t rest = pending.next;
    if (parent->parts[2] != RC_NONE) {
        rest = add_task(iterator, RC_NONE, parent->parts[2], rest);
    }
    if (get_part(iterator, parent, 1)->kind != FAMILY_UNIT) {
        rest = add_task(iterator, parent->parts[1], pending.length_or_symbol - alternative, rest);
    }
    return add_task(iterator, parent->parts[0], alternative, rest);
}

static void complete_tasks(member_iterator *iterator, uint32_t task_index, uint64_t *seed) {
    rc_context *const context = pool_get_context(iterator->pool);
    while (task_index != RC_NONE) {
        const task pending = iterator->tasks.items[task_index];
        budget_add_ticks(context, 8);
        if (pending.family == RC_NONE) {
            PUSH(iterator->pool, iterator->nodes,
                 (rc_node){pending.length_or_symbol,
                           symbol_get_arity(context, pending.length_or_symbol)});
            task_index = pending.next;
        } else {
            task_index = take_alternative(iterator, task_index,
                                          seed ? sample_alternative(iterator, pending, seed)
                                               : find_alternative(iterator, pending, 0));
        }
    }
}

void choose_member(member_iterator *iterator, const families *table, family_id id, uint32_t length,
                   uint64_t *seed) {
    iterator->spare = iterator->spare ? iterator->spare : numbers_new(iterator->pool, 1);
    iterator->table = table;
    iterator->tasks.count = iterator->choices.count = iterator->nodes.count = 0;
    complete_tasks(iterator, add_task(iterator, id, length, RC_NONE), seed);
}

bool has_next(const member_iterator *iterator) {
    for (uint32_t left = iterator->choices.count; left-- > 0;) {
        const choice previous = iterator->choices.items[left];
        if (find_alternative(iterator, iterator->tasks.items[previous.task],
                             previous.alternative + 1) != RC_NONE) {
            return true;
        }
    }
    return false;
}

bool choose_next(member_iterator *iterator) {
    while (iterator->choices.count) {
        const choice last = POP(iterator->choices);
        const uint32_t next =
            find_alternative(iterator, iterator->tasks.items[last.task], last.alternative + 1);
        if (next != RC_NONE) {
            iterator->tasks.count = last.tasks_before;
            iterator->nodes.count = last.nodes_before;
            complete_tasks(iterator, take_alternative(iterator, last.task, next), nullptr);
            return true;
        }
    }
    return false;
}
