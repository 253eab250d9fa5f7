/* Writes certificates, in the format of docs/decisions.md. */
#include "base/budget.h"
#include "base/buffer.h"
#include "base/call.h"
#include "formats/certificate.h"
#include "grammar/expression_write.h"

const char *const CLAIM_NAMES[] = {"include", "equal", "empty", nullptr};
const char *const LEVEL_NAMES[] = {"f", "p", "string", nullptr};
const char *const SIDE_NAMES[] = {"first", "second", nullptr};

static void put_invariant(rc_context *context, buffer *out, const rc_invariant *invariant) {
    put_string(out, "invariant\n");
    for (uint32_t set = 0; set < invariant->set_count; set++) {
        put_format(out, "set %u :", set);
        for (uint32_t index = invariant->set_start[set]; index < invariant->set_start[set + 1];
             index++) {
            put_char(out, ' ');
            put_number(out, invariant->members[index]);
        }
        put_char(out, '\n');
        budget_add_ticks(context, invariant->set_start[set + 1] - invariant->set_start[set]);
    }
    for (uint32_t index = 0; index < invariant->pair_count;) {
        const rc_state state = invariant->pairs[index].state;
        put_format(out, "state %u :", state);
        for (; index < invariant->pair_count && invariant->pairs[index].state == state; index++) {
            put_char(out, ' ');
            put_number(out, invariant->pairs[index].set);
        }
        put_char(out, '\n');
    }
}

static void put_witness(rc_context *context, buffer *out, const rc_answer *answer) {
    if (!answer->witness) {
        raise_error(context, RC_TOO_LARGE, "the witness has more than %d nodes, too many to write",
                    RC_WITNESS_LIMIT);
    }
    rc_text *const line = expression_write(context, answer->witness);
    put_format(out, "witness %s : %s\n", SIDE_NAMES[answer->witness_in_second], line->bytes);
}

rc_text *certificate_write(rc_context *context, const rc_certificate *certificate) {
    SCOPE(context);
    const rc_verdict verdict = certificate->answer.verdict;
    if (verdict == RC_UNKNOWN) {
        raise_error(context, RC_BAD_ARGUMENT, "a certificate needs an answer");
    }
    buffer *const out = buffer_new(context);
    put_format(out, "roughcat-certificate 1\nclaim %s\nlevel %s\nanswer %s\n",
               CLAIM_NAMES[certificate->claim], LEVEL_NAMES[certificate->level],
               verdict == RC_YES ? "yes" : "no");
    if (verdict == RC_NO) {
        put_witness(context, out, &certificate->answer);
    }
    for (size_t index = 0; index < count_invariants(certificate); index++) {
        put_invariant(context, out, &certificate->invariants[index]);
    }
    put_string(out, "end\n");
    return keep_result(context, buffer_finish(out));
}
