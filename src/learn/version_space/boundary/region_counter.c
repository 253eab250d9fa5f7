/* The sizes of the three regions (Pawlak; Buszkowski §3), and the members of UA up to a length.
 * Lengths are counted in order, so the finished ones remain valid when the budget ends. Each
 * expression that is classified represents all those with its behavior: see behavior.h. */
#include "learn/version_space/boundary/region_counter.h"

#include "automata/automata.h"
#include "base/budget.h"
#include "base/call.h"
#include "base/heap.h"
#include "grammar/language.h"
#include "learn/version_space/lower/frequency.h"
#include "learn/version_space/version_space.h"

#include <math.h>

typedef struct expression_counts {
    mpz_ptr certain;
    mpz_ptr possible;
    mpz_ptr all;
} expression_counts;

bool add_to_region(region_counter *counter, uint32_t index, const mpz_t weight) {
    const rc_region region = counter->sentences.queries.items[index].region;
    if (region == RC_CERTAIN) {
        mpz_add(counter->certain, counter->certain, weight);
    } else if (region == RC_POSSIBLE) {
        mpz_add(counter->possible, counter->possible, weight);
        if (counter->committee) {
            const rc_expression undecided = query_batch_get_expression(&counter->sentences, index);
            committee_add_candidate(counter->committee, &undecided);
        }
    }
    return region != RC_IMPOSSIBLE;
}

/* Orders the classes by frequency, those of closed words first. */
static void group_words(region_counter *counter, const rc_sample *sample) {
    const uint32_t *const frequency = count_word_frequencies(counter->pool, sample);
    heap words = {};
    for (rc_symbol word = 0; word < rc_count_symbols(counter->context); word++) {
        const uint64_t open = get_word_behavior(counter->behaviors, word) == OPEN_BEHAVIOR;
        if (frequency[word]) {
            heap_push(counter->pool, &words, open << 32 | ~frequency[word], word);
        }
    }
    counter->word_count = words.count;
    pair_map class_ids = {.pool = counter->pool};
    RESERVE(counter->pool, counter->classes, words.count);
    while (words.count) {
        const rc_symbol word = heap_pop(&words).id;
        const uint32_t behavior = get_word_behavior(counter->behaviors, word);
        uint32_t *const class_id =
            map_get_or_insert(&class_ids, behavior == OPEN_BEHAVIOR ? word : 0, behavior);
        if (*class_id == RC_NONE) {
            *class_id = counter->state_count++;
            PUSH(counter->pool, counter->classes, (word_class){word, 0, behavior});
        }
        counter->classes.items[*class_id].size++;
        if (counter->upper) {
            builder_add_rule(counter->upper, word, nullptr, *class_id);
        }
    }
}

/* The counter is in the scratch pool. `upper` may be NULL. */
static region_counter *region_counter_new(rc_context *context, const rc_space *space,
                                          rc_language *first, rc_boundary_options options,
                                          automaton_builder *upper) {
    if (options.level < rc_language_get_level(first)) {
        raise_error(context, RC_UNSUPPORTED, "these grammars have no f-structures");
    }
    if (!options.max_words) {
        raise_error(context, RC_BAD_ARGUMENT, "an expression has at least one word");
    }
    memory_pool *const pool = get_scratch(context);
    region_counter *const counter = ALLOCATE(pool, region_counter, 1);
    *counter = (region_counter){context, pool, options, .upper = upper};
    counter->reduced = reduce_space(pool, space, first);
    counter->behaviors = behavior_table_new(pool, counter->reduced.closed);
    counter->sentences = (query_batch){pool,
                                       counter->reduced.sentences,
                                       {.language = first},
                                       .keys_in_upper = counter->reduced.complete,
                                       .upper_only = upper};
    if (options.questions) {
        counter->committee = committee_new(pool, space, first, options.seed);
    }
    counter->certain = numbers_new(pool, 1)[0];
    counter->possible = numbers_new(pool, 1)[0];
    group_words(counter, space->sample);
    if (options.level == RC_LEVEL_STRING) {
        counter->strings = string_counter_new(counter);
    } else {
        counter->trees = tree_counter_new(counter);
    }
    return counter;
}

static void count_next_length(region_counter *counter) {
    mpz_set_ui(counter->certain, 0);
    mpz_set_ui(counter->possible, 0);
    budget_add_ticks(counter->context, (size_t)++counter->length * 100);
    counter->trees ? count_tree_regions(counter->trees) : count_string_regions(counter->strings);
}

rc_language *compute_upper_approximation(rc_context *context, const rc_space *space,
                                         rc_language *first, rc_level level, uint32_t max_words) {
    SCOPE(context);
    region_counter *const counter = region_counter_new(
        context, space, first, (rc_boundary_options){level, .max_words = max_words},
        builder_new(context));
    while (counter->length < max_words) {
        count_next_length(counter);
    }
    const rc_automaton *const minimal = automaton_minimize(context, builder_finish(counter->upper));
    rc_language *const upper = language_of_automaton(context, minimal);
    pool_adopt(get_pool(upper), minimal);
    coarsen_language(upper, level);
    return keep_result(context, upper);
}

/* The number of strings, times the Catalan number of bracketings, times the choices of indices. */
static void count_all(mpz_t all, mpz_t temporary, const region_counter *counter) {
    const unsigned long length = counter->length;
    mpz_ui_pow_ui(all, counter->word_count, length);
    if (counter->options.level != RC_LEVEL_STRING) {
        mpz_bin_uiui(temporary, 2 * (length - 1), length - 1);
        mpz_divexact_ui(temporary, temporary, length);
        mpz_mul(all, all, temporary);
    }
    if (counter->options.level == RC_LEVEL_F) {
        mpz_mul_2exp(all, all, length - 1);
    }
}

static rc_quantity convert_integer(memory_pool *pool, const mpz_t number) {
    char *const text = ALLOCATE(pool, char, mpz_sizeinbase(number, 10) + 2);
    long exponent = 0;
    const double fraction = mpz_get_d_2exp(&exponent, number);
    return (rc_quantity){mpz_get_str(text, 10, number), ldexp(fraction, (int)exponent)};
}

static rc_quantity convert_ratio(memory_pool *pool, const mpz_t numerator,
                                 const mpz_t denominator) {
    if (!mpz_sgn(denominator)) {
        return (rc_quantity){nullptr, NAN};
    }
    char *const text = ALLOCATE(pool, char, 2 * mpz_sizeinbase(denominator, 10) + 4);
    mpq_t ratio;
    mpq_init(ratio);
    mpq_set_num(ratio, numerator);
    mpq_set_den(ratio, denominator);
    mpq_canonicalize(ratio);
    const rc_quantity quantity = {mpq_get_str(text, 10, ratio), mpq_get_d(ratio)};
    mpq_clear(ratio);
    return quantity;
}

static rc_region_sizes compute_sizes(memory_pool *pool, expression_counts counts, mpz_t temporary) {
    rc_region_sizes sizes = {.lower = convert_integer(pool, counts.certain),
                             .undecided = convert_integer(pool, counts.possible)};
    mpz_add(temporary, counts.certain, counts.possible);
    sizes.upper = convert_integer(pool, temporary);
    sizes.accuracy = convert_ratio(pool, counts.certain, temporary);
    mpz_sub(temporary, counts.all, temporary);
    sizes.impossible = convert_integer(pool, temporary);
    return sizes;
}

/* `boundary` is consistent after each length. */
static void fill_boundary(region_counter *counter, rc_boundary *boundary) {
    mpz_t *const numbers = numbers_new(counter->pool, 5);
    const expression_counts total = {numbers[0], numbers[1], numbers[2]};
    const expression_counts current = {counter->certain, counter->possible, numbers[3]};
    mpz_ptr temporary = numbers[4];
    ARRAY(rc_region_sizes) lengths = {};
    boundary->word_count = counter->word_count;
    while (counter->length < counter->options.max_words) {
        count_next_length(counter);
        count_all(current.all, temporary, counter);
        mpz_add(total.certain, total.certain, current.certain);
        mpz_add(total.possible, total.possible, current.possible);
        mpz_add(total.all, total.all, current.all);
        const rc_region_sizes total_sizes = compute_sizes(get_pool(boundary), total, temporary);
        const rc_region_sizes sizes = compute_sizes(get_pool(boundary), current, temporary);
        PUSH(get_pool(boundary), lengths, sizes);
        boundary->lengths = lengths.items;
        boundary->length_count = lengths.count;
        boundary->total = total_sizes;
        if (counter->committee) {
            committee_choose(counter->committee, counter->options.questions, boundary);
        }
    }
}

rc_boundary *measure_boundary(rc_context *context, const rc_space *space, rc_language *first,
                              rc_boundary_options options) {
    SCOPE(context);
    rc_boundary *const boundary = NEW_OBJECT(context, rc_boundary);
    region_counter *const counter = region_counter_new(context, space, first, options, nullptr);
    boundary->stopped = TRY(context, fill_boundary(counter, boundary));
    if (boundary->stopped != RC_OK &&
        (!rc_budget_ended(boundary->stopped) || !boundary->length_count)) {
        reraise_error(context);
    }
    return keep_result(context, boundary);
}
