/* The checker accepts what the prover writes, and nothing that is false. */
#include "reference/naive_automata.h"
#include "support/random.h"

#include "automata/automata.h"
#include "automata/checker/checker.h"
#include "base/call.h"

static bool is_valid(const rc_certificate *certificate, const rc_automaton *first,
                     const rc_automaton *second) {
    const char *const flaw = certificate_find_flaw(context, certificate, first, second);
    assert_true(!flaw || *flaw);
    return !flaw;
}

static rc_certificate *prove_and_read_back(rc_claim claim, const rc_automaton *first,
                                           const rc_automaton *second) {
    rc_text *text = nullptr;
    rc_certificate *certificate = automaton_prove(context, claim, first, second, RC_SHORT_WITNESS);
    assert_ok(rc_certificate_write(context, certificate, &text));
    assert_ok(rc_certificate_read(context, &(rc_input){.text = text->bytes}, &certificate));
    return certificate;
}

TEST(every_verdict_has_a_valid_certificate) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < get_round_count(1500); round++) {
        const rc_claim claim = round % 3;
        const uint32_t arity = 1 + round % 5;
        const rc_automaton *const first = random_automaton(&seed, 6, 16, arity);
        const rc_automaton *const other = random_automaton(&seed, 5, 60, arity);
        const rc_automaton *const second = claim == RC_CLAIM_EMPTY ? nullptr
                                           : round % 4             ? other
                                                                   : first;
        assert_true(is_valid(prove_and_read_back(claim, first, second), first, second));
    }
}

TEST(a_certificate_for_other_automata_is_valid_only_where_it_is_true) {
    uint64_t seed = 2;
    uint32_t false_claims = 0;
    for (uint32_t round = 0; round < get_round_count(1500); round++) {
        const rc_automaton *const first = random_automaton(&seed, 3, 6, 2);
        const rc_automaton *const second = random_automaton(&seed, 3, 30, 2);
        const rc_automaton *const other = random_automaton(&seed, 3, 30, 2);
        const rc_certificate *const proof = prove_and_read_back(RC_CLAIM_INCLUDE, first, second);
        if ((proof->answer.verdict == RC_YES) != !naive_smallest_difference(first, other)) {
            assert_false(is_valid(proof, first, other));
            false_claims++;
        }
    }
    assert_true(false_claims > get_round_count(1500) / 10);
}

TEST(a_damaged_invariant_is_rejected) {
    uint64_t seed = 3;
    uint32_t damaged_count = 0;
    for (uint32_t round = 0; round < get_round_count(500); round++) {
        rc_automaton *automaton = automaton_trim(context, random_automaton(&seed, 5, 14, 3));
        rc_certificate *const proof = prove_and_read_back(RC_CLAIM_INCLUDE, automaton, automaton);
        rc_invariant *const invariant = &proof->invariants[0];
        if (automaton->state_count == 0) {
            continue;
        }
        /* Every state is reached, so each needs a pair. */
        const rc_state removed_state = random_below(&seed, automaton->state_count);
        rc_invariant_pair *const pairs =
            ALLOCATE(get_scratch(context), rc_invariant_pair, invariant->pair_count);
        uint32_t count = 0;
        for (uint32_t index = 0; index < invariant->pair_count; index++) {
            pairs[count] = invariant->pairs[index];
            count += pairs[count].state != removed_state;
        }
        invariant->pairs = pairs;
        invariant->pair_count = count;
        assert_false(is_valid(proof, automaton, automaton));
        damaged_count++;
    }
    assert_true(damaged_count > get_round_count(500) / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(every_verdict_has_a_valid_certificate),
        LIST_TEST(a_certificate_for_other_automata_is_valid_only_where_it_is_true),
        LIST_TEST(a_damaged_invariant_is_rejected),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
