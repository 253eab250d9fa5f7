/* Samples members uniformly: from the member counts if those are cheap to compute, and otherwise by
 * rejection sampling, which draws an accepting run uniformly and accepts a member that has r runs
 * with probability 1/r. */
#include "automata/enumeration/ambiguity.h"
#include "automata/enumeration/enumeration.h"
#include "base/call.h"
#include "base/tuning.h"

static mpz_srcptr get_length_weight(rc_context *context, rc_enumeration *enumeration,
                                    uint32_t words, bool by_runs) {
    return by_runs ? get_count(&enumeration->runs.table->all.items[enumeration->runs.root], words)
                   : count_members(context, enumeration, words);
}

/* Samples a length, weighted by its number of members or runs; 0 if there are none. */
static uint32_t sample_length(rc_context *context, rc_enumeration *enumeration, bool by_runs,
                              uint64_t *seed) {
    mpz_ptr total = enumeration->numbers[0];
    mpz_ptr rank = enumeration->numbers[1];
    mpz_set_ui(total, 0);
    for (uint32_t words = enumeration->longest; words > 0; words--) {
        mpz_srcptr weight = get_length_weight(context, enumeration, words, by_runs);
        if (weight) {
            mpz_add(total, total, weight);
        }
    }
    if (mpz_sgn(total) == 0) {
        return 0;
    }
    draw_random_number(rank, total, seed);
    uint32_t words = enumeration->longest + 1;
    while (mpz_sgn(rank) >= 0) {
        mpz_srcptr weight = get_length_weight(context, enumeration, --words, by_runs);
        if (weight) {
            mpz_sub(rank, rank, weight);
        }
    }
    return words;
}

static bool sample_bernoulli(uint64_t denominator, uint64_t *seed) {
    const uint64_t unbiased_limit = UINT64_MAX / denominator * denominator;
    uint64_t value = random_next(seed);
    while (value >= unbiased_limit) {
        value = random_next(seed);
    }
    return value % denominator == 0;
}

/* NULL if there is no member, or if too many runs were rejected. */
static const rc_expression *sample_by_rejection(rc_context *context, rc_enumeration *enumeration,
                                                uint64_t *seed) {
    if (!enumeration->runs.table) {
        enumeration->form = build_binary_form(get_pool(enumeration), enumeration->automaton);
        enumeration->runs =
            describe_runs(context, &enumeration->form, enumeration->extent.unary_words);
        pool_adopt(get_pool(enumeration), enumeration->runs.table);
        count_trees(&enumeration->runs, enumeration->longest);
    }
    for (uint64_t work_done = 0; work_done < SAMPLING_MAX_EFFORT;) {
        const uint32_t words = sample_length(context, enumeration, true, seed);
        if (words == 0) {
            return nullptr;
        }
        choose_member(&enumeration->sampling, enumeration->runs.table, enumeration->runs.root,
                      words, seed);
        work_done += (uint64_t)SAMPLING_NODE_EFFORT * enumeration->sampling.nodes.count;
        const rc_expression *const member = get_chosen_member(enumeration, &enumeration->sampling);
        const uint64_t runs = count_runs(context, &enumeration->form, member, &work_done);
        if (runs < UINT64_MAX && sample_bernoulli(runs, seed)) {
            return member;
        }
    }
    enumeration->too_ambiguous = true;
    return nullptr;
}

const rc_expression *enumeration_sample(rc_enumeration *enumeration, uint64_t *seed) {
    rc_context *const context = get_context(enumeration);
    SCOPE(context);
    const bool has_counts = enumeration->strings
                                ? try_count_strings(enumeration->strings, enumeration->longest)
                                : enumeration->described_length == enumeration->longest;
    if (!has_counts && !enumeration->too_ambiguous) {
        const rc_expression *const member = sample_by_rejection(context, enumeration, seed);
        if (!enumeration->too_ambiguous) {
            return member;
        }
    }
    const uint32_t words = sample_length(context, enumeration, false, seed);
    if (words == 0) {
        return nullptr;
    }
    const family_id members = get_family_of_length(context, enumeration, words);
    choose_member(&enumeration->sampling, enumeration->table, members, words, seed);
    return get_chosen_member(enumeration, &enumeration->sampling);
}
