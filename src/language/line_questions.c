/* Decides claims about samples with open lines, as one or two inclusions. A sample that is the
 * subset is parsed line by line; one that is the superset is replaced by the automaton of its
 * completions. */
#include "language/line_questions.h"

#include "automata/checker/checker.h"
#include "base/call.h"
#include "base/expression.h"
#include "grammar/language.h"
#include "language/operations.h"
#include "parse/parser.h"

#include <string.h>

/* The witness is a shortest line that `superset` lacks. NULL stands for the empty language. */
static rc_answer decide_line_inclusion(rc_context *context, const rc_sample *sample,
                                       rc_language *superset, rc_level level) {
    rc_parser *const parser = superset ? parser_new(context, superset, level) : nullptr;
    const rc_expression *witness = nullptr;
    uint32_t witness_words = UINT32_MAX;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const line = &sample->examples[index];
        const uint32_t word_count = rc_expression_count_words(line);
        if (!line->negative && word_count < witness_words &&
            !(parser && parser_accepts(parser, line))) {
            witness = line;
            witness_words = word_count;
        }
    }
    rc_free(parser);
    return witness ? (rc_answer){RC_NO, expression_project(context, witness, level), false}
                   : (rc_answer){RC_YES, nullptr, false};
}

/* The result has a certificate only if an invariant was needed and asked for. */
static rc_decision decide_inclusion(rc_context *context, rc_language *subset, rc_language *superset,
                                    const rc_question *question) {
    rc_decision decision = {};
    if (has_open_lines(subset, question->level)) {
        decision.answer = decide_line_inclusion(context, rc_language_get_sample(subset), superset,
                                                question->level);
        return decision;
    }
    const rc_automaton *const first = language_get_automaton(subset, question->level);
    const rc_automaton *const second =
        get_matching_automaton(superset, question->level, find_max_phrase_arity(context, first));
    if (question->certify) {
        decision.certificate =
            automaton_prove(context, RC_CLAIM_INCLUDE, first, second, question->choice);
        decision.answer = decision.certificate->answer;
    } else {
        decision.answer = automaton_decide_inclusion(context, first, second, question->choice);
    }
    return decision;
}

static bool has_shorter_witness(rc_answer answer, rc_answer other) {
    return answer.witness && (!other.witness || rc_expression_count_words(answer.witness) <
                                                    rc_expression_count_words(other.witness));
}

static rc_certificate *combine_certificates(rc_context *context, const rc_question *question,
                                            rc_answer answer, const rc_decision *inclusions) {
    rc_certificate *const certificate = NEW_OBJECT(context, rc_certificate);
    *certificate = (rc_certificate){question->claim, question->level, answer, {{}}};
    for (size_t side = 0; side < LENGTH(certificate->invariants); side++) {
        if (inclusions[side].certificate) {
            certificate->invariants[side] = inclusions[side].certificate->invariants[0];
            pool_adopt(get_pool(certificate), inclusions[side].certificate);
        } else if (inclusions[side].answer.witness) {
            pool_adopt(get_pool(certificate), inclusions[side].answer.witness);
        }
    }
    return certificate;
}

rc_decision decide_by_lines(rc_context *context, rc_language *first, rc_language *second,
                            const rc_question *question) {
    require_level(first, question->level);
    if (second) {
        require_level(second, question->level);
    }
    rc_decision inclusions[2] = {decide_inclusion(context, first, second, question)};
    rc_answer answer = inclusions[0].answer;
    if (question->claim == RC_CLAIM_EQUAL &&
        (answer.verdict == RC_YES || question->choice == RC_SMALLEST_WITNESS)) {
        inclusions[1] = decide_inclusion(context, second, first, question);
        if (answer.verdict == RC_YES || has_shorter_witness(inclusions[1].answer, answer)) {
            answer = inclusions[1].answer;
            answer.witness_in_second = answer.verdict == RC_NO;
        }
    }
    return (rc_decision){
        answer, 0,
        question->certify ? combine_certificates(context, question, answer, inclusions) : nullptr};
}

/* The positive lines at the level; with a `witness`, only those that equal it. */
static rc_sample select_lines(rc_context *context, const rc_sample *sample, rc_level level,
                              const rc_expression *witness) {
    rc_expression *const lines = ALLOCATE(get_scratch(context), rc_expression, sample->count);
    size_t count = 0;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const line =
            expression_project(context, &sample->examples[index], level);
        if (!line->negative && (!witness || (line->length == witness->length &&
                                             memcmp(line->nodes, witness->nodes,
                                                    line->length * sizeof(rc_node)) == 0))) {
            lines[count++] = *line;
        } else {
            rc_free(line);
        }
    }
    return (rc_sample){lines, count};
}

static const char *find_inclusion_flaw(rc_context *context, const rc_certificate *inclusion,
                                       rc_language *subset, rc_language *superset) {
    const rc_level level = inclusion->level;
    if (!has_open_lines(subset, level)) {
        const rc_automaton *const first = language_get_automaton(subset, level);
        const rc_automaton *const second =
            get_matching_automaton(superset, level, find_max_phrase_arity(context, first));
        return certificate_find_flaw(context, inclusion, first, second);
    }
    const bool refutes = inclusion->answer.verdict != RC_YES;
    const rc_expression *const witness = refutes ? inclusion->answer.witness : nullptr;
    const rc_sample lines = select_lines(context, rc_language_get_sample(subset), level, witness);
    if (refutes && (!witness || !lines.count)) {
        return "the witness is not a line of the sample";
    }
    const bool valid = superset && automaton_check_lines(
                                       context, get_matching_automaton(superset, level, 2), &lines);
    if (refutes) {
        return valid ? "the witness is in both languages" : nullptr;
    }
    return valid ? nullptr : "a line of the sample has no completion in the other language";
}

const char *find_flaw_by_lines(rc_context *context, const rc_certificate *certificate,
                               rc_language *first, rc_language *second) {
    if ((certificate->claim == RC_CLAIM_EMPTY) != !second) {
        return "its claim is about another number of languages";
    }
    const bool is_equality = certificate->claim == RC_CLAIM_EQUAL;
    const bool refutes = certificate->answer.verdict != RC_YES;
    const bool converse = is_equality && refutes && certificate->answer.witness_in_second;
    rc_certificate inclusion = *certificate;
    inclusion.claim = RC_CLAIM_INCLUDE;
    const char *const flaw = find_inclusion_flaw(context, &inclusion, converse ? second : first,
                                                 converse ? first : second);
    inclusion.invariants[0] = certificate->invariants[1];
    return flaw || refutes || !is_equality
               ? flaw
               : find_inclusion_flaw(context, &inclusion, second, first);
}

/* Two languages can complete one line differently, and then inclusion need not be transitive. */
static void require_transitivity(rc_context *context, size_t count, const rc_verdict *included) {
    for (size_t pair = 0; pair < count * count; pair++) {
        const size_t first = pair / count;
        const size_t second = pair % count;
        for (size_t third = 0; included[pair] == RC_YES && third < count; third++) {
            if (included[second * count + third] == RC_YES &&
                included[first * count + third] == RC_NO) {
                raise_error(context, RC_UNSUPPORTED,
                            "inclusion is not transitive on operands %zu, %zu and %zu, since they "
                            "complete a line of a sample differently; use a coarser level",
                            first + 1, second + 1, third + 1);
            }
        }
    }
}

void compare_by_lines(rc_context *context, rc_language *const *languages, size_t count,
                      rc_level level, rc_verdict *included) {
    const rc_question question = {.claim = RC_CLAIM_INCLUDE, .level = level};
    for (size_t pair = 0; pair < count * count; pair++) {
        rc_decision decision = {.answer.verdict = RC_YES};
        if (pair / count != pair % count) {
            decision = language_decide(context, languages[pair / count], languages[pair % count],
                                       &question);
        }
        included[pair] = decision.answer.verdict;
        rc_free(decision.answer.witness);
    }
    require_transitivity(context, count, included);
}
