/* Any input is either refused or read; and what was read is written and read back unchanged. */
#include "fuzz/targets.h"

#include "formats/format.h"
#include "roughcat/roughcat.h"

#include <string.h>

typedef const char *target_function(rc_context *context, const rc_input *input);

static rc_input make_input(const rc_text *text, rc_format format) {
    return (rc_input){.text = text->bytes, .length = text->length, .format = format};
}

static const char *fuzz_expressions(rc_context *context, const rc_input *input) {
    rc_sample *sample = nullptr;
    if (rc_sample_read(context, input, &sample) != RC_OK) {
        return nullptr;
    }
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        rc_text *text = nullptr;
        rc_sample *reread = nullptr;
        if (rc_expression_write(context, example, &text) != RC_OK) {
            return nullptr;
        }
        const rc_input written =
            make_input(text, input->format == RC_FORMAT_TYPED ? RC_FORMAT_TYPED : RC_FORMAT_SAMPLE);
        const rc_status status = rc_sample_read(context, &written, &reread);
        if (!rc_budget_ended(status) &&
            (status != RC_OK || reread->count != 1 || reread->examples->length != example->length ||
             memcmp(reread->examples->nodes, example->nodes, example->length * sizeof(rc_node)) !=
                 0)) {
            return "an expression changes when it is written and read back";
        }
    }
    return nullptr;
}

static const char *check_round_trip(rc_context *context, rc_language *language, rc_format format) {
    rc_text *text = nullptr;
    rc_language *reread = nullptr;
    if (rc_language_write(context, language, format, &text) != RC_OK) {
        return nullptr;
    }
    const rc_input written = make_input(text, format);
    const rc_status status = rc_language_read(context, &written, &reread);
    if (status != RC_OK) {
        return status == RC_BAD_INPUT ? "what was written cannot be read" : nullptr;
    }
    const rc_question same = {.claim = RC_CLAIM_EQUAL, .level = rc_language_get_level(language)};
    rc_decision decision;
    rc_language_decide(context, language, reread, &same, &decision);
    return decision.answer.verdict == RC_NO ? "a language changes when it is written" : nullptr;
}

static const char *fuzz_language(rc_context *context, const rc_input *input) {
    rc_language *language = nullptr;
    if (rc_language_read(context, input, &language) != RC_OK) {
        return nullptr;
    }
    const char *const fault = check_round_trip(context, language, input->format);
    return fault ? fault : check_round_trip(context, language, RC_FORMAT_TIMBUK);
}

/* The first grammar's language is a proper part of the second's, at every level. */
static const char *fuzz_certificate(rc_context *context, const rc_input *input) {
    static const char *const GRAMMARS[] = {"a : x\nb : x\\S\n", "a : x\nb : x\\S\nc : S/S, x/x\n"};
    rc_certificate *certificate = nullptr;
    rc_language *languages[2] = {nullptr, nullptr};
    if (rc_certificate_read(context, input, &certificate) != RC_OK ||
        rc_language_read(context, &(rc_input){.text = GRAMMARS[0]}, &languages[0]) != RC_OK ||
        rc_language_read(context, &(rc_input){.text = GRAMMARS[1]}, &languages[1]) != RC_OK) {
        return nullptr;
    }
    for (int first = 0; first < 2; first++) {
        const bool true_claim = certificate->claim == RC_CLAIM_INCLUDE && first == 0;
        rc_language *const second =
            certificate->claim == RC_CLAIM_EMPTY ? nullptr : languages[!first];
        bool valid = false;
        const char *flaw = nullptr;
        rc_language_check_certificate(context, certificate, languages[first], second, &valid,
                                      &flaw);
        if (valid && true_claim != (certificate->answer.verdict == RC_YES)) {
            return "a certificate of something false is accepted";
        }
    }
    return nullptr;
}

/* Applies the first two words to each other, either way round. */
static const char *fuzz_meanings(rc_context *context, const rc_input *input) {
    rc_meanings *meanings = nullptr;
    if (rc_meanings_read(context, input, &meanings) != RC_OK || meanings->count < 2) {
        return nullptr;
    }
    for (rc_symbol index = RC_FORWARD; index <= RC_BACKWARD; index++) {
        const rc_node nodes[] = {
            {meanings->meanings[0].word, 0}, {meanings->meanings[1].word, 0}, {index, 2}};
        const rc_expression phrase = {.nodes = nodes, .length = 3};
        rc_logical_form *form = nullptr;
        if (rc_build_logical_form(context, meanings, &phrase, &form) == RC_OK && !*form->text) {
            return "a logical form is empty";
        }
    }
    return nullptr;
}

static const char *fuzz_bounds(rc_context *context, const rc_input *input) {
    rc_bounds *bounds = nullptr;
    const rc_status status = rc_bounds_read(context, input, &bounds);
    return status == RC_BAD_INPUT && !rc_context_error(context)->line ? "an error has no location"
                                                                      : nullptr;
}

static target_function *find_target_function(const char *target) {
    const rc_format format = rc_format_of_name(target);
    if (format != RC_FORMAT_UNKNOWN) {
        return format_holds_expressions(format) ? fuzz_expressions : fuzz_language;
    }
    if (strcmp(target, "certificate") == 0) {
        return fuzz_certificate;
    }
    if (strcmp(target, "meanings") == 0) {
        return fuzz_meanings;
    }
    return strcmp(target, "bounds") == 0 ? fuzz_bounds : nullptr;
}

const char *run_fuzz_target(const char *target, const char *bytes, size_t length) {
    target_function *const function = find_target_function(target);
    rc_context *const context = function ? rc_context_new() : nullptr;
    if (!context) {
        return "there is no such target";
    }
    rc_context_set_budget(context, &(rc_budget){.seconds = 2, .bytes = 200 << 20});
    const rc_input input = {.text = bytes, .length = length, .format = rc_format_of_name(target)};
    const char *const fault = function(context, &input);
    rc_context_free(context);
    return fault;
}
