/* The check command: verifies a certificate against its languages. */
#include "cli/input.h"
#include "cli/output.h"
#include "cli/results.h"
#include "roughcat/operations.h"

static void print_proved_claim(const invocation *cli, const rc_certificate *certificate) {
    static const char *const MEMBERS[] = {"f-structures", "p-structures", "strings"};
    static const char *const RELATIONS[][2] = {
        [RC_CLAIM_INCLUDE] = {"is not included in", "is included in"},
        [RC_CLAIM_EQUAL] = {"differs from", "equals"},
        [RC_CLAIM_EMPTY] = {"is not empty", "is empty"},
    };
    const bool has_two_languages = cli->operand_count == 3;
    print_note("Proved: %s %s%s%s%s%s.", cli->operands[1],
               RELATIONS[certificate->claim][certificate->answer.verdict == RC_YES],
               has_two_languages ? " " : "", has_two_languages ? cli->operands[2] : "",
               certificate->level ? ", as sets of " : "",
               certificate->level ? MEMBERS[certificate->level] : "");
}

static exit_status run_check(invocation *cli) {
    rc_context *const context = cli->context;
    rc_language *const first = read_language_operand(cli, 1);
    rc_language *const second = cli->operand_count == 3 ? read_language_operand(cli, 2) : nullptr;
    /* The program writes certificates, so --encoding and --lowercase do not apply. */
    const rc_input input = {.path = cli->operands[0]};
    rc_certificate *certificate = nullptr;
    const rc_status status = rc_certificate_read(context, &input, &certificate);
    if (status == RC_BAD_INPUT) {
        print_error_note(rc_context_error(context));
        return emit_answer(cli, &(rc_answer){.verdict = RC_NO});
    }
    check_status(status);
    bool valid = false;
    const char *reason = nullptr;
    check_status(
        rc_language_check_certificate(context, certificate, first, second, &valid, &reason));
    const exit_status result = emit_answer(cli, &(rc_answer){.verdict = valid ? RC_YES : RC_NO});
    if (valid) {
        print_proved_claim(cli, certificate);
    } else {
        print_note("The certificate proves nothing about these files: %s.", reason);
    }
    return result;
}

const command check_command = {
    .name = "check",
    .operands = "PROOF A [B]",
    .min_operands = 2,
    .max_operands = 3,
    .summary = "Whether a certificate proves its claim about these files",
    .example = "old-in-new.proof old.cg new.cg",
    .gives_verdict = true,
    .formats = TEXT_FORMATS,
    .layout = OPERANDS_CERTIFICATE_FIRST,
    .run = run_check,
};
