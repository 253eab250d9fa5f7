/* Checks a certificate: a witness by membership tests, and an inclusion by its invariant. */
#include "automata/checker/checker.h"

#include "base/call.h"

static const char *find_witness_flaw(rc_context *context, const rc_certificate *certificate,
                                     const rc_automaton *accepting, const rc_automaton *rejecting) {
    const rc_expression *const witness = certificate->answer.witness;
    const bool is_string = certificate->level == RC_LEVEL_STRING;
    if (!witness) {
        return "there is no witness";
    }
    if (!(is_string ? accepts_yield : accepts_tree)(context, accepting, witness)) {
        return "the witness is not in the language that should have it";
    }
    if ((is_string ? accepts_yield : accepts_tree)(context, rejecting, witness)) {
        return "the witness is in both languages";
    }
    return nullptr;
}

const char *certificate_find_flaw(rc_context *context, const rc_certificate *certificate,
                                  const rc_automaton *first, const rc_automaton *second) {
    SCOPE(context);
    static const rc_automaton EMPTY_AUTOMATON = {};
    const bool is_equality = certificate->claim == RC_CLAIM_EQUAL;
    if ((certificate->claim == RC_CLAIM_EMPTY) != (second == nullptr)) {
        return second ? "its claim is about one language" : "its claim is about two languages";
    }
    second = second ? second : &EMPTY_AUTOMATON;
    if (certificate->answer.verdict == RC_NO) {
        const bool converse = is_equality && certificate->answer.witness_in_second;
        return find_witness_flaw(context, certificate, converse ? second : first,
                                 converse ? first : second);
    }
    if (certificate->answer.verdict != RC_YES) {
        return "it gives no answer";
    }
    const char *const flaw =
        find_invariant_flaw(context, &certificate->invariants[0], first, second);
    return flaw || !is_equality
               ? flaw
               : find_invariant_flaw(context, &certificate->invariants[1], second, first);
}
