/* Counts and reports the sentences of a treebank, and catches the errors of each. */
#include "formats/treebank.h"

#include "base/call.h"

#include <inttypes.h>

static const char *const SKIP_DESCRIPTIONS[] = {
    [SKIP_CROSSING_ARCS] = "with crossing arcs", [SKIP_SEVERAL_ROOTS] = "with several roots",
    [SKIP_NO_WORDS] = "that have no words",      [SKIP_NO_DERIVATION] = "that have no derivation",
    [SKIP_MALFORMED] = "that are malformed",
};

void count_sentence(rc_reader *reader, skip_reason reason, uint64_t line) {
    treebank *const state = reader->state;
    count_line(&state->sentences[reason], line);
    if (reason != SKIP_NONE) {
        reader->skipped_count++;
        reader->nodes.count = 0;
    }
}

void reject_sentence(rc_reader *reader, const char *position, const char *cause) {
    treebank *const state = reader->state;
    state->is_error_recoverable = true;
    source_reject(reader->in, position, cause);
}

skip_reason parse_sentence(rc_reader *reader, sentence_parser *parse) {
    treebank *const state = reader->state;
    rc_context *const context = reader->in->context;
    reader->current.line = reader->in->line_number;
    source_anchor(reader->in);
    state->is_error_recoverable = false;
    volatile skip_reason reason = SKIP_MALFORMED;
    const rc_status status = TRY(context, reason = parse(reader));
    if (status == RC_BAD_INPUT && state->is_error_recoverable) {
        if (!state->sentences[SKIP_MALFORMED].count) {
            state->first_error = context->error;
        }
        context->error = (rc_error){};
    } else {
        check_status(context, status);
    }
    count_sentence(reader, reason, reader->current.line);
    return reason;
}

static void report_skipped_sentences(const rc_reader *reader, skip_reason reason) {
    const treebank *const state = reader->state;
    const line_counter skipped = state->sentences[reason];
    const bool is_malformed = reason == SKIP_MALFORMED;
    buffer message = {.pool = get_scratch(reader->in->context)};
    put_format(&message, "skipped %" PRIu64 " of %" PRIu64 " sentences %s (%sline %" PRIu64 "%s%s)",
               skipped.count, state->sentences[SKIP_NONE].count + reader->skipped_count,
               SKIP_DESCRIPTIONS[reason], skipped.count > 1 ? "the first at " : "",
               is_malformed ? state->first_error.line : skipped.first_line,
               is_malformed ? ": " : "", is_malformed ? state->first_error.message : "");
    if (!state->sentences[SKIP_NONE].count) {
        source_fail(reader->in, nullptr, "no sentence can be read: %s",
                    buffer_get_string(&message));
    }
    source_warn(reader->in, "%s", buffer_get_string(&message));
}

void finish_treebank(rc_reader *reader) {
    treebank *const state = reader->state;
    if (!state->sentences[SKIP_NONE].count && state->sentences[SKIP_MALFORMED].count) {
        reader->in->context->error = state->first_error;
        reraise_error(reader->in->context);
    }
    for (skip_reason reason = SKIP_NONE + 1; reason <= SKIP_MALFORMED; reason++) {
        if (state->sentences[reason].count && !state->is_finished) {
            report_skipped_sentences(reader, reason);
        }
    }
    if (!state->sentences[SKIP_NONE].count) {
        source_fail(reader->in, nullptr, "the treebank has no sentences");
    }
    state->is_finished = true;
}
