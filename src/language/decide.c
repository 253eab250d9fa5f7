/* Decides claims about languages, by their automata or, for strings, by the search by length. */

#include "automata/automata.h"
#include "automata/checker/checker.h"
#include "base/call.h"
#include "grammar/language.h"
#include "language/line_questions.h"
#include "language/operations.h"

static rc_certificate *prove_claim(rc_context *context, rc_language *first, rc_language *second,
                                   const rc_question *question) {
    rc_certificate *const certificate = automaton_prove(
        context, question->claim, language_get_automaton(first, question->level),
        second ? language_get_automaton(second, question->level) : nullptr, question->choice);
    certificate->level = question->level;
    return certificate;
}

static rc_decision decide_trees(rc_context *context, rc_language *first, rc_language *second,
                                const rc_question *question) {
    if (has_open_lines(first, question->level) || has_open_lines(second, question->level)) {
        return decide_by_lines(context, first, second, question);
    }
    rc_decision decision = {};
    if (question->certify) {
        decision.certificate = prove_claim(context, first, second, question);
        decision.answer = decision.certificate->answer;
    } else if (question->claim == RC_CLAIM_EMPTY) {
        decision.answer =
            automaton_decide_emptiness(context, language_get_automaton(first, question->level));
    } else {
        decision.answer = (question->claim == RC_CLAIM_EQUAL ? automaton_decide_equality
                                                             : automaton_decide_inclusion)(
            context, language_get_automaton(first, question->level),
            language_get_automaton(second, question->level), question->choice);
    }
    return decision;
}

static rc_certificate *certify_strings(rc_context *context, rc_language *first, rc_language *second,
                                       const rc_question *question, rc_answer answer) {
    if (answer.verdict == RC_YES) {
        rc_certificate *certificate = prove_claim(context, first, second, question);
        /* For strings, a context-free grammar's long rules are cut into binary ones, which can lose
         * an inclusion that its p-structures show. */
        if (certificate->answer.verdict != RC_YES && second &&
            rc_language_get_level(first) <= RC_LEVEL_P &&
            rc_language_get_level(second) <= RC_LEVEL_P) {
            const rc_question finer = {question->claim, RC_LEVEL_P, RC_SHORT_WITNESS, 0, true};
            certificate = prove_claim(context, first, second, &finer);
        }
        return certificate->answer.verdict == RC_YES ? certificate : nullptr;
    }
    rc_certificate *const certificate = NEW_OBJECT(context, rc_certificate);
    *certificate = (rc_certificate){question->claim, RC_LEVEL_STRING, answer, {{}}};
    if (answer.witness) {
        pool_adopt(get_pool(certificate), answer.witness);
    }
    return certificate;
}

static rc_decision decide_strings(rc_context *context, rc_language *first, rc_language *second,
                                  const rc_question *question) {
    rc_string_answer result = {};
    if (question->claim == RC_CLAIM_EMPTY) {
        result.answer = strings_decide_emptiness(context, first);
    } else {
        result = (question->claim == RC_CLAIM_EQUAL
                      ? strings_decide_equality
                      : strings_decide_inclusion)(context, first, second, question->max_words);
    }
    rc_decision decision = {result.answer, result.searched_words, nullptr};
    if (question->certify && result.answer.verdict != RC_UNKNOWN) {
        decision.certificate = certify_strings(context, first, second, question, result.answer);
    }
    return decision;
}

rc_decision language_decide(rc_context *context, rc_language *first, rc_language *second,
                            const rc_question *question) {
    SCOPE(context);
    const rc_decision decision =
        (question->level == RC_LEVEL_STRING ? decide_strings : decide_trees)(context, first, second,
                                                                             question);
    keep_result(context,
                decision.certificate ? (void *)decision.certificate : decision.answer.witness);
    return decision;
}

/* No automaton has the empty string as a yield, so the certificate is checked for it here. */
static const char *find_empty_string_flaw(const rc_certificate *certificate, rc_language *first,
                                          rc_language *second) {
    const bool in_first = language_has_empty_string(first);
    const bool in_second = second && language_has_empty_string(second);
    const bool is_equality = certificate->claim == RC_CLAIM_EQUAL;
    const bool refutes = is_equality ? in_first != in_second : in_first && !in_second;
    if (certificate->answer.verdict == RC_YES) {
        return refutes ? "the empty string refutes it" : nullptr;
    }
    return refutes ? nullptr : "the empty string is no witness";
}

const char *language_check_certificate(rc_context *context, const rc_certificate *certificate,
                                       rc_language *first, rc_language *second) {
    SCOPE(context);
    const rc_level level = certificate->level;
    if (level < rc_language_get_finest_level(first) ||
        (second && level < rc_language_get_finest_level(second))) {
        return "its level is finer than a language's own";
    }
    if (has_open_lines(first, level) || has_open_lines(second, level)) {
        return find_flaw_by_lines(context, certificate, first, second);
    }
    const rc_expression *const witness = certificate->answer.witness;
    if (level == RC_LEVEL_STRING && witness && !witness->length &&
        (certificate->claim == RC_CLAIM_EMPTY) == !second) {
        return find_empty_string_flaw(certificate, first, second);
    }
    const char *const flaw =
        certificate_find_flaw(context, certificate, language_get_automaton(first, level),
                              second ? language_get_automaton(second, level) : nullptr);
    const bool covers_strings = level == RC_LEVEL_STRING && certificate->answer.verdict == RC_YES;
    return !flaw && covers_strings ? find_empty_string_flaw(certificate, first, second) : flaw;
}

/* An inclusion of trees is one of strings too, but for the empty string. Nothing else carries over,
 * so the other verdicts never enter the matrix, where the end of the budget could leave them. */
static void compare_strings(rc_context *context, rc_language *const *languages, size_t count,
                            uint32_t max_words, const rc_verdict *tree_verdicts,
                            rc_verdict *included) {
    bool *const has_empty = ALLOCATE(get_scratch(context), bool, count);
    for (size_t index = 0; index < count; index++) {
        has_empty[index] = language_has_empty_string(languages[index]);
    }
    for (size_t first = 0; first < count; first++) {
        for (size_t second = 0; second < count; second++) {
            rc_string_answer result = {.answer.verdict = tree_verdicts[first * count + second]};
            if (result.answer.verdict != RC_YES || has_empty[first] > has_empty[second]) {
                result = strings_decide_inclusion(context, languages[first], languages[second],
                                                  max_words);
                check_status(context, result.ended_by);
                rc_free(result.answer.witness);
            }
            included[first * count + second] = result.answer.verdict;
        }
    }
}

void languages_compare(rc_context *context, rc_language *const *languages, uint32_t count,
                       const rc_question *question, rc_verdict *included) {
    const size_t pairs = (size_t)count * count;
    for (size_t index = 0; index < pairs; index++) {
        included[index] = RC_UNKNOWN;
    }
    SCOPE(context);
    for (uint32_t index = 0; index < count; index++) {
        if (has_open_lines(languages[index], question->level)) {
            compare_by_lines(context, languages, count, question->level, included);
            return;
        }
    }
    const rc_automaton **const automata =
        ALLOCATE(get_scratch(context), const rc_automaton *, count);
    for (uint32_t index = 0; index < count; index++) {
        automata[index] = language_get_automaton(languages[index], question->level);
    }
    const bool strings = question->level == RC_LEVEL_STRING;
    rc_verdict *const tree_verdicts =
        strings ? ALLOCATE(get_scratch(context), rc_verdict, pairs) : included;
    automata_compare(context, automata, count, tree_verdicts);
    if (strings) {
        compare_strings(context, languages, count, question->max_words, tree_verdicts, included);
    }
}
