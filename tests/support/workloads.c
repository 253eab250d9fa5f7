/* The workloads: each calls one part of the API and records its results in a transcript. */
#include "support/workloads.h"

#include "base/call.h"
#include "learn/version_space/version_space.h"

#include <stdio.h>

#define PROPAGATE(call)                                                                            \
    do {                                                                                           \
        const rc_status status_ = (call);                                                          \
        if (status_ != RC_OK) {                                                                    \
            return status_;                                                                        \
        }                                                                                          \
    } while (0)

static void record_result(transcript *out, const char *text, uint64_t number) {
    const size_t capacity = sizeof out->text - out->length;
    const int length =
        snprintf(out->text + out->length, capacity, "%s %llu\n", text, (unsigned long long)number);
    out->length += (size_t)length < capacity ? (size_t)length : capacity - 1;
}

static rc_status record_language(rc_context *context, rc_language *language, rc_format format,
                                 transcript *out) {
    rc_text *text = nullptr;
    PROPAGATE(rc_language_write(context, language, format, &text));
    record_result(out, text->bytes, 0);
    return RC_OK;
}

static rc_status record_grammar(rc_context *context, const rc_grammar *grammar, transcript *out) {
    rc_text *text = nullptr;
    PROPAGATE(grammar ? rc_grammar_write(context, grammar, &text) : RC_OK);
    record_result(out, text ? text->bytes : "no grammar", 0);
    return RC_OK;
}

static rc_status read_operands(rc_context *context, const workload *job, rc_language *operands[2],
                               rc_level *level) {
    PROPAGATE(rc_language_read(context, &job->first, &operands[0]));
    PROPAGATE(rc_language_read(context, &job->second, &operands[1]));
    const rc_level levels[] = {rc_language_get_level(operands[0]),
                               rc_language_get_level(operands[1])};
    *level = levels[levels[1] > levels[0]];
    return RC_OK;
}

static rc_status convert_language(rc_context *context, const workload *job, transcript *out) {
    rc_language *language = nullptr;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    return record_language(context, language, job->second.format, out);
}

static rc_status prove_and_check(rc_context *context, const workload *job, transcript *out) {
    rc_language *operands[2];
    rc_question question = {.claim = RC_CLAIM_INCLUDE, .max_words = 4, .certify = true};
    PROPAGATE(read_operands(context, job, operands, &question.level));
    for (int first = 0; first < 2; first++) {
        rc_decision decision;
        rc_text *text = nullptr;
        rc_certificate *certificate = nullptr;
        bool valid = false;
        const char *flaw = nullptr;
        PROPAGATE(
            rc_language_decide(context, operands[first], operands[!first], &question, &decision));
        if (!decision.certificate) { /* the search for strings returns unknown when memory is
                                        exhausted */
            return rc_context_error(context)->status;
        }
        record_result(out, "verdict", decision.answer.verdict);
        PROPAGATE(rc_certificate_write(context, decision.certificate, &text));
        PROPAGATE(rc_certificate_read(context, &(rc_input){.text = text->bytes}, &certificate));
        PROPAGATE(rc_language_check_certificate(context, certificate, operands[first],
                                                operands[!first], &valid, &flaw));
        record_result(out, text->bytes, valid);
    }
    return RC_OK;
}

static rc_status compare_languages(rc_context *context, const workload *job, transcript *out) {
    rc_language *operands[2];
    rc_question question = {};
    rc_verdict included[4];
    rc_order *order = nullptr;
    PROPAGATE(read_operands(context, job, operands, &question.level));
    PROPAGATE(rc_languages_compare(context, operands, 2, &question, included, &order));
    record_result(out, "covers", order->cover_count);
    return RC_OK;
}

static rc_status run_calculation(rc_context *context, const workload *job, rc_operation operation,
                                 transcript *out) {
    rc_language *operands[2];
    rc_language *result = nullptr;
    rc_calculation calculation = {operation, operands, operation <= RC_DIFF ? 2 : 1};
    PROPAGATE(read_operands(context, job, operands, &calculation.level));
    PROPAGATE(rc_language_calculate(context, &calculation, &result));
    return record_language(context, result, RC_FORMAT_UNKNOWN, out);
}

#define CALCULATION(name, operation)                                                               \
    static rc_status name(rc_context *context, const workload *job, transcript *out) {             \
        return run_calculation(context, job, operation, out);                                      \
    }
CALCULATION(compute_meet, RC_MEET)
CALCULATION(compute_join, RC_JOIN)
CALCULATION(compute_diff, RC_DIFF)
CALCULATION(compute_complement, RC_COMPLEMENT)
CALCULATION(minimize_operand, RC_MINIMIZE)
CALCULATION(reduce_operand, RC_REDUCE)

static rc_status generate_members(rc_context *context, const workload *job, transcript *out) {
    rc_language *language = nullptr;
    rc_converted converted;
    rc_description description;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    PROPAGATE(rc_language_convert(context, language,
                                  (rc_conversion){RC_FORM_CATEGORIAL, .trim = true, .reduce = true},
                                  &converted));
    PROPAGATE(rc_language_describe(context, converted.language, RC_LEVEL_F, ~0U, &description));
    record_result(out, "degree", description.degree.value);
    for (rc_level level = RC_LEVEL_F; level <= RC_LEVEL_STRING; level += 2) {
        rc_enumeration *enumeration = nullptr;
        const rc_expression *member = nullptr;
        uint64_t seed = 1;
        PROPAGATE(rc_enumeration_new(context, language, level, 4, &enumeration));
        PROPAGATE(rc_enumeration_sample(enumeration, &seed, &member));
        while (member) {
            record_result(out, "member", member->length);
            PROPAGATE(rc_enumeration_next(enumeration, &member));
        }
    }
    return RC_OK;
}

static rc_status parse_example(rc_context *context, const workload *job, transcript *out) {
    rc_language *language = nullptr;
    rc_sample *sample = nullptr;
    rc_parser *parser = nullptr;
    rc_forest *forest = nullptr;
    rc_derivation *derivation = nullptr;
    rc_text *text = nullptr;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    PROPAGATE(rc_sample_read(context, &job->second, &sample));
    PROPAGATE(rc_parser_new(context, language, RC_LEVEL_F, &parser));
    PROPAGATE(rc_parse(parser, sample->examples, &forest));
    PROPAGATE(rc_forest_count(forest, &text));
    record_result(out, text->bytes, 0);
    PROPAGATE(rc_forest_next(forest, &derivation));
    PROPAGATE(rc_draw_derivations(context, derivation, 1, nullptr, RC_FORMAT_TXT, &text));
    record_result(out, text->bytes, 0);
    return RC_OK;
}

static rc_status learn_grammar(rc_context *context, const workload *job, transcript *out) {
    rc_sample *sample = nullptr;
    rc_learned *learned = nullptr;
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_learn(context, sample, &(rc_class){}, nullptr, &learned));
    PROPAGATE(learned->stopped);
    return record_grammar(context, learned->grammar, out);
}

static rc_status learn_rigid(rc_context *context, const workload *job, transcript *out) {
    rc_learned *learned = nullptr;
    PROPAGATE(rc_learn_from_input(context, &job->first, &(rc_class){.k = 1}, nullptr, &learned));
    return record_grammar(
        context, learned->conflict ? learned->conflict->rigid->types : learned->grammar, out);
}

static rc_status learn_optimal(rc_context *context, const workload *job, transcript *out) {
    rc_sample *sample = nullptr;
    rc_optimal result;
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_optimal_grammar(context, sample, 0, &result));
    return record_grammar(context, result.grammar, out);
}

static rc_status open_space(rc_context *context, const workload *job, rc_space **space,
                            rc_language **first) {
    static const rc_class TWO_VALUED = {.k = 2};
    rc_sample *sample = nullptr;
    rc_learned *learned = nullptr;
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_learn(context, sample, &TWO_VALUED, nullptr, &learned));
    PROPAGATE(learned->stopped);
    PROPAGATE(rc_language_of_grammar(context, learned->grammar, first));
    return rc_space_new(context, sample, &TWO_VALUED, learned->grammar, space);
}

static bool count_member(void *count, rc_language *member) {
    *(uint64_t *)count += member != nullptr;
    return true;
}

static rc_status list_hypotheses(rc_context *context, const workload *job, transcript *out) {
    rc_space *space = nullptr;
    rc_language *first = nullptr;
    uint64_t count = 0;
    rc_list_options options = {count_member, &count, .choice = RC_ALL_MINIMAL};
    PROPAGATE(open_space(context, job, &space, &first));
    PROPAGATE(rc_space_list(context, space, &options, &(rc_list_result){}));
    options.minimal = true;
    PROPAGATE(rc_space_list(context, space, &options, &(rc_list_result){}));
    record_result(out, "members", count);
    return RC_OK;
}

static rc_status classify_examples(rc_context *context, const workload *job, transcript *out) {
    rc_space *space = nullptr;
    rc_language *first = nullptr;
    rc_sample *queries = nullptr;
    rc_region regions[3];
    PROPAGATE(open_space(context, job, &space, &first));
    PROPAGATE(rc_sample_read(context, &job->second, &queries));
    PROPAGATE(rc_classify(context, space, queries, regions));
    record_result(out, "regions", regions[0] * 100 + regions[1] * 10 + regions[2]);
    return RC_OK;
}

static rc_status compute_lower(rc_context *context, const workload *job, transcript *out) {
    rc_space *space = nullptr;
    rc_language *language = nullptr;
    rc_automaton *automaton = nullptr;
    PROPAGATE(open_space(context, job, &space, &language));
    PROPAGATE(TRY(context, automaton = compute_lower_approximation(context, space, language,
                                                                   (rc_lower_options){})));
    PROPAGATE(rc_language_of_automaton(context, automaton, &language));
    return record_language(context, language, RC_FORMAT_TIMBUK, out);
}

static rc_status count_regions(rc_context *context, const workload *job, transcript *out) {
    rc_space *space = nullptr;
    rc_language *first = nullptr;
    rc_boundary *boundary = nullptr;
    const rc_boundary_options options = {.max_words = 2, .questions = 1};
    PROPAGATE(open_space(context, job, &space, &first));
    PROPAGATE(rc_measure_boundary(context, space, first, options, &boundary));
    PROPAGATE(boundary->stopped);
    record_result(out, boundary->total.upper.text, boundary->question_count);
    return RC_OK;
}

static rc_status interpret_example(rc_context *context, const workload *job, transcript *out) {
    rc_meanings *meanings = nullptr;
    rc_sample *sample = nullptr;
    rc_logical_form *form = nullptr;
    PROPAGATE(rc_meanings_read(context, &job->first, &meanings));
    PROPAGATE(rc_sample_read(context, &job->second, &sample));
    PROPAGATE(rc_build_logical_form(context, meanings, sample->examples, &form));
    record_result(out, form->text, form->well_typed);
    return RC_OK;
}

static rc_status list_members(rc_context *context, const workload *job, transcript *out) {
    rc_language *language = nullptr;
    rc_enumeration *enumeration = nullptr;
    const rc_expression *member = nullptr;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    PROPAGATE(rc_enumeration_new(context, language, RC_LEVEL_P, 4, &enumeration));
    do {
        PROPAGATE(rc_enumeration_next(enumeration, &member));
        record_result(out, "member", member ? member->length : 0);
    } while (member);
    return RC_OK;
}

static rc_status test_members(rc_context *context, const workload *job, transcript *out) {
    rc_language *language = nullptr;
    rc_sample *sample = nullptr;
    rc_parser *parser = nullptr;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    PROPAGATE(rc_sample_read(context, &job->second, &sample));
    PROPAGATE(rc_parser_new(context, language, RC_LEVEL_F, &parser));
    for (size_t index = 0; index < sample->count; index++) {
        bool accepted = false;
        rc_forest *forest = nullptr;
        rc_derivation *derivation = nullptr;
        rc_fragments *fragments = nullptr;
        PROPAGATE(rc_parser_accepts(parser, &sample->examples[index], &accepted));
        PROPAGATE(rc_parse(parser, &sample->examples[index], &forest));
        PROPAGATE(rc_forest_next(forest, &derivation));
        PROPAGATE(rc_forest_find_fragments(forest, &fragments));
        record_result(out, accepted ? derivation->labels[0] : "no member", fragments->count);
    }
    return RC_OK;
}

static void record_evidence(void *out, size_t query, rc_region region,
                            const rc_evidence *evidence) {
    record_result(out, "evidence", query * 100 + (size_t)region * 10 + evidence->lines.count);
}

static rc_status learn_rules(rc_context *context, const workload *job, rc_rule_class grammars,
                             transcript *out) {
    rc_sample *sample = nullptr;
    rc_learned *learned = nullptr;
    rc_list_result listed = {};
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_learn(context, sample, &(rc_class){.rule_class = &grammars}, nullptr, &learned));
    PROPAGATE(learned->stopped);
    if (!learned->hypothesis) {
        record_result(out, "conflict", learned->conflict->example_count);
        return RC_OK;
    }
    PROPAGATE(record_language(context, learned->hypothesis, RC_FORMAT_UNKNOWN, out));
    PROPAGATE(rc_space_list(context, learned->space, &(rc_list_options){}, &listed));
    record_result(out, "members", listed.count);
    PROPAGATE(rc_sample_read(context, &job->second, &sample));
    return rc_explain(context, learned->space, sample, record_evidence, out);
}

static rc_status learn_cfg(rc_context *context, const workload *job, transcript *out) {
    return learn_rules(context, job, (rc_rule_class){}, out);
}

static rc_status learn_csg(rc_context *context, const workload *job, transcript *out) {
    return learn_rules(context, job, (rc_rule_class){3, true, 1}, out);
}

static rc_status learn_online(rc_context *context, const workload *job, transcript *out) {
    rc_sample *sample = nullptr;
    rc_online *learner = nullptr;
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_online_new(context, &(rc_class){}, 0, &learner));
    for (size_t index = 0; index < sample->count; index++) {
        rc_online_update update;
        const rc_grammar *grammar = nullptr;
        PROPAGATE(rc_online_add(learner, &sample->examples[index], &update));
        record_result(out, update.minimal ? "minimal" : "any", update.k);
        PROPAGATE(rc_online_get_grammar(learner, &grammar));
        PROPAGATE(record_grammar(context, grammar, out));
    }
    return RC_OK;
}

static rc_status learn_enumerating(rc_context *context, const workload *job, transcript *out) {
    rc_sample *sample = nullptr;
    rc_learned *learned = nullptr;
    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(rc_learn(context, sample, &(rc_class){.k = 1},
                       &(rc_learn_options){.method = RC_KAPUR_MEMBERSHIP}, &learned));
    return record_grammar(context, learned->grammar, out);
}

static rc_status read_target(rc_context *context, const workload *job, rc_target **target) {
    rc_language *language = nullptr;
    PROPAGATE(rc_language_read(context, &job->first, &language));
    return rc_target_new(context, language, RC_LEVEL_F, &(rc_class){}, target);
}

static rc_status compute_telltale(rc_context *context, const workload *job, transcript *out) {
    rc_target *target = nullptr;
    rc_sample *sample = nullptr;
    PROPAGATE(read_target(context, job, &target));
    PROPAGATE(rc_find_telltale(context, target, 1, &sample));
    for (size_t index = 0; index < sample->count; index++) {
        rc_text *text = nullptr;
        PROPAGATE(rc_expression_write(context, &sample->examples[index], &text));
        record_result(out, text->bytes, index);
    }
    return RC_OK;
}

/* The second input's format gives the kind of text. */
static rc_status run_convergence(rc_context *context, const workload *job, transcript *out) {
    const bool typed = job->second.format == RC_FORMAT_TYPED;
    const rc_convergence_options options = {typed ? RC_INPUT_TYPES : RC_INPUT_F, .examples = 2,
                                            .max_words = 2};
    rc_target *target = nullptr;
    rc_convergence *convergence = nullptr;
    PROPAGATE(read_target(context, job, &target));
    PROPAGATE(rc_measure_convergence(context, target, &options, &convergence));
    for (uint32_t index = 0; index < convergence->step_count; index++) {
        record_result(out, convergence->steps[index].changed ? "changed" : "kept",
                      convergence->steps[index].certain);
    }
    record_result(out, "end", convergence->end);
    return RC_OK;
}

static void record_step(void *out, const rc_trace_step *step) {
    record_result(out, step->sentence, step->candidate_count);
}

static rc_status trace_learning(rc_context *context, const workload *job, transcript *out) {
    rc_sample *sample = nullptr;
    rc_type_parser *parser = nullptr;
    rc_type_parses *parses = nullptr;

    PROPAGATE(rc_sample_read(context, &job->first, &sample));
    PROPAGATE(
        rc_trace_learning(context, sample, &(rc_class){.k = 1}, nullptr, 2, record_step, out));
    PROPAGATE(rc_type_parser_new(context, sample, nullptr, &parser));
    PROPAGATE(rc_type_parse(parser, sample->examples, 1, true, &parses));
    record_result(out, parses->figures->equations, parses->figures->underline_count);
    return RC_OK;
}

#define TEXT(kind, contents) {.text = (contents), .format = RC_FORMAT_##kind}
#define SMALL TEXT(CG, "a : x\nb : x\\S\n")
#define LARGE TEXT(CG, "a : x, x/x\nb : x\\S\n\"é f\" : (x\\S)\\(x\\S), S/S\n")
#define PHRASES TEXT(CFG, "S -> 'a' 'b' | 'a' S E 'b'\nE -> | S S\n")
#define TERMS TEXT(TIMBUK, "Ops\nFinal States r\nTransitions\na -> p\np -> q\nf(p,q,q) -> r\n")
#define CONTEXTS                                                                                   \
    TEXT(CSG, "S -> A B | A S\n[A] B -> 'a' B\n[A] 'a' -> 'c' 'a'\n'a' [B] -> 'a' 'b'\n")
#define RIGID TEXT(CG, "a : S/S\nb : S\n")
#define EXAMPLES TEXT(SAMPLE, "(a (a b)1)1\n*(b a)2\n")
#define TO(kind) {.format = RC_FORMAT_##kind}

// clang-format off
const workload WORKLOADS[] = {
    {"cg to lex", convert_language, LARGE, TO(LEX)},
    {"cg to cfg", convert_language, LARGE, TO(CFG)},
    {"cfg to cg", convert_language, PHRASES, TO(CG)},
    {"timbuk to vtf", convert_language, TERMS, TO(VTF)},
    {"vtf", convert_language, TEXT(VTF, "@NTA\n%Root r\nr f (p p)\np a\n"), TO(TIMBUK)},
    {"lex", convert_language, TEXT(LEX, ":- S, N\nV :: S\\N\na => N\nb => V {\\x.b(x)}\n"), TO(CG)},
    {"ptb", convert_language, TEXT(PTB, "( (S (NP-SBJ (N a)) (VP (V b) (N c))) )\n"), TO(TIMBUK)},
    {"conllu", convert_language, TEXT(CONLLU, "1\ta\ta\tX\t_\t_\t2\tnsubj\t_\t_\n2\tb\tb\tX\t_\t_\t0\troot\t_\t_\n"), TO(TIMBUK)},
    {"auto", convert_language, TEXT(AUTO, "(<T S 1 2> (<L NP N N a NP>) (<L S\\NP V V b S\\NP>) )\n"), TO(TIMBUK)},
    {"certificates", prove_and_check, SMALL, LARGE},
    {"certificates of strings", prove_and_check, TEXT(TXT, "a b\n"), PHRASES},
    {"compare", compare_languages, SMALL, LARGE},
    {"meet", compute_meet, LARGE, LARGE},
    {"join", compute_join, SMALL, LARGE},
    {"diff", compute_diff, LARGE, SMALL},
    {"complement", compute_complement, TERMS, TERMS},
    {"minimize", minimize_operand, PHRASES, PHRASES},
    {"reduce", reduce_operand, TERMS, TERMS},
    {"generate", generate_members, LARGE, {}},
    {"parse", parse_example, LARGE, TEXT(SAMPLE, "\"é f\" a a b")},
    {"parse by a cfg", parse_example, PHRASES, TEXT(TXT, "a a b b")},
    {"rigid", learn_rigid, TEXT(SAMPLE, "(a b)2\n(a (b c)2)2\n"), {}},
    {"no rigid grammar", learn_rigid, TEXT(SAMPLE, "(a b)2\n(c d)1\n(b a)1\n"), {}},
    {"least k", learn_grammar, TEXT(SAMPLE, "(a a)1\n(a b)\na b a\n*b\n"), {}},
    {"no hypothesis", learn_grammar, TEXT(SAMPLE, "(a b)1\nb\n*a b\n"), {}},
    {"typed", learn_grammar, TEXT(TYPED, "a:e b:<e,t>\na b c:<t,t>\n"), {}},
    {"optimal", learn_optimal, TEXT(SAMPLE, "(a (a b)1)1\nb a c\n*(b a)2\n"), {}},
    {"list", list_hypotheses, EXAMPLES, {}},
    {"classify", classify_examples, EXAMPLES, TEXT(SAMPLE, "(a (a b))\n(a b)1\n(b a)2\n")},
    {"lower", compute_lower, EXAMPLES, {}},
    {"boundary", count_regions, EXAMPLES, {}},
    {"meanings", interpret_example, {.text = "a : John'\nb : \\x.run'(x)\n"}, TEXT(SAMPLE, "(a b)2")},
    {"members of a csg", list_members, CONTEXTS, {}},
    {"parse by a csg", test_members, CONTEXTS, TEXT(TXT, "c a b\na a b\nb\n")},
    {"learn a cfg", learn_cfg, TEXT(SAMPLE, "(a b)\na a b\n*b a\n"), TEXT(SAMPLE, "a b\nb b\n")},
    {"no cfg", learn_cfg, TEXT(SAMPLE, "b\n(a b)\n*a b\n"), {}},
    {"learn a csg", learn_csg, TEXT(SAMPLE, "(a b)\n*b\n"), TEXT(SAMPLE, "a b\nb a\n")},
    {"online", learn_online, TEXT(SAMPLE, "*b a\n*(b c)1\n(a b)1\n(a (a b)1)1\n(a a)1\n"), {}},
    {"online strings", learn_online, TEXT(TXT, "a b\nb\n"), {}},
    {"enumeration", learn_enumerating, TEXT(SAMPLE, "(a b)1\n"), {}},
    {"telltale", compute_telltale, TEXT(CG, "a : x, y\nb : x\\S\nc : x\nd : y\\S\n"), {}},
    {"converge", run_convergence, RIGID, TO(SAMPLE)},
    {"converge on types", run_convergence, RIGID, TO(TYPED)},
    {"trace", trace_learning, TEXT(TYPED, "a:e b:<e,t>\n*b a\n"), {}},
};
// clang-format on

const size_t WORKLOAD_COUNT = sizeof WORKLOADS / sizeof *WORKLOADS;
