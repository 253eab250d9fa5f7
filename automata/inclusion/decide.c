/* Decides inclusion, equality and emptiness, by reducing each to antichain searches. */
#include "automata/automata.h"
#include "automata/inclusion/antichain.h"
#include "base/call.h"

/* If the inclusion holds and `proof` is not NULL, fills in one of its invariants. */
static rc_answer decide_inclusion(rc_context *context, const steps *first, subset_table *second,
                                  rc_witness_choice choice, rc_certificate *proof,
                                  size_t direction) {
    memory_pool *const scratch = pool_new(context);
    const antichain search =
        search_antichain(scratch, first, group_steps_by_right(scratch, first), second, choice);
    const rc_answer answer = antichain_get_answer(&search);
    if (proof && answer.verdict == RC_YES) {
        proof->invariants[direction] = antichain_get_invariant(get_pool(proof), &search);
    }
    pool_free(scratch);
    return answer;
}

static uint64_t count_witness_words(const rc_answer *answer) {
    return answer->witness ? rc_expression_count_words(answer->witness) : UINT64_MAX;
}

static rc_answer decide_equality(rc_context *context, const rc_automaton *first,
                                 const rc_automaton *second, rc_witness_choice choice,
                                 rc_certificate *proof) {
    subset_table first_subsets = subset_table_new(get_scratch(context), first);
    subset_table second_subsets = subset_table_new(get_scratch(context), second);
    const rc_answer forwards =
        decide_inclusion(context, &first_subsets.form, &second_subsets, choice, proof, 0);
    if (forwards.verdict == RC_NO && choice == RC_SHORT_WITNESS) {
        return forwards;
    }
    rc_answer backwards =
        decide_inclusion(context, &second_subsets.form, &first_subsets, choice, proof, 1);
    backwards.witness_in_second = backwards.verdict == RC_NO;
    const bool use_forwards = forwards.verdict == RC_NO &&
                              count_witness_words(&forwards) <= count_witness_words(&backwards);
    return use_forwards ? forwards : backwards;
}

static rc_answer decide_claim(rc_context *context, rc_claim claim, const rc_automaton *first,
                              const rc_automaton *second, rc_witness_choice choice,
                              rc_certificate *proof) {
    static const rc_automaton EMPTY_AUTOMATON = {};
    if (claim == RC_CLAIM_EQUAL) {
        return decide_equality(context, first, second, choice, proof);
    }
    const bool emptiness = claim == RC_CLAIM_EMPTY;
    const steps form = build_binary_form(get_scratch(context), first);
    subset_table table =
        subset_table_new(get_scratch(context), emptiness ? &EMPTY_AUTOMATON : second);
    return decide_inclusion(context, &form, &table, emptiness ? RC_SMALLEST_WITNESS : choice, proof,
                            0);
}

static rc_answer answer_claim(rc_context *context, rc_claim claim, const rc_automaton *first,
                              const rc_automaton *second, rc_witness_choice choice) {
    SCOPE(context);
    const rc_answer result = decide_claim(context, claim, first, second, choice, nullptr);
    keep_result(context, result.witness);
    return result;
}

rc_answer automaton_decide_inclusion(rc_context *context, const rc_automaton *first,
                                     const rc_automaton *second, rc_witness_choice choice) {
    return answer_claim(context, RC_CLAIM_INCLUDE, first, second, choice);
}

rc_answer automaton_decide_equality(rc_context *context, const rc_automaton *first,
                                    const rc_automaton *second, rc_witness_choice choice) {
    return answer_claim(context, RC_CLAIM_EQUAL, first, second, choice);
}

rc_answer automaton_decide_emptiness(rc_context *context, const rc_automaton *automaton) {
    return answer_claim(context, RC_CLAIM_EMPTY, automaton, nullptr, RC_SMALLEST_WITNESS);
}

rc_certificate *automaton_prove(rc_context *context, rc_claim claim, const rc_automaton *first,
                                const rc_automaton *second, rc_witness_choice choice) {
    SCOPE(context);
    rc_certificate *const proof = NEW_OBJECT(context, rc_certificate);
    proof->claim = claim;
    proof->answer = decide_claim(context, claim, first, second, choice, proof);
    if (proof->answer.witness) {
        pool_adopt(get_pool(proof), proof->answer.witness);
    }
    return keep_result(context, proof);
}
