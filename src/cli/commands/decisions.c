/* The commands that decide a claim: include, equal and empty. */
#include "cli/destination.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/results.h"

static void explain_decision(const invocation *cli, rc_claim claim, const rc_decision *decision) {
    const rc_answer *const answer = &decision->answer;
    if (answer->verdict == RC_UNKNOWN) {
        print_note(
            "Inclusion of string languages is undecidable. The structures do not settle it, and "
            "no string of up to %u words refutes it; --max-words looks further.",
            decision->searched_words);
    } else if (answer->verdict == RC_NO && !answer->witness) {
        print_note("The witness has more than %d nodes, too many to write.", RC_WITNESS_LIMIT);
    } else if (answer->verdict == RC_NO && (claim == RC_CLAIM_EQUAL || !answer->witness->length)) {
        print_note("The witness%s is in %s.", answer->witness->length ? "" : ", the empty string,",
                   cli->operands[answer->witness_in_second]);
    }
}

static void save_certificate(const invocation *cli, const rc_decision *decision) {
    if (!decision->certificate) {
        exit_with_error(
            "the answer is yes, but it does not follow from the structures, so it has no "
            "certificate; run without --proof");
    }
    rc_text *text = nullptr;
    check_status(rc_certificate_write(cli->context, decision->certificate, &text));
    write_file(get_option(cli, OPTION_PROOF)->text, text);
}

/* The empty string has no structure, so a verdict on structures ignores it. */
static void print_empty_string_notes(const invocation *cli, rc_language *const *languages) {
    for (int operand = 0; operand < cli->operand_count; operand++) {
        if (has_empty_string(cli, languages[operand])) {
            print_note("%s also has the empty string, which only --level string counts.",
                       cli->operands[operand]);
        }
    }
}

static exit_status run_decision(invocation *cli, rc_claim claim) {
    rc_language **const languages = read_language_operands(cli);
    const rc_question question = build_question(cli, claim, languages);
    rc_decision decision;
    check_status(rc_language_decide(cli->context, languages[0],
                                    claim == RC_CLAIM_EMPTY ? nullptr : languages[1], &question,
                                    &decision));
    if (question.certify && decision.answer.verdict != RC_UNKNOWN) {
        save_certificate(cli, &decision);
    }
    const exit_status status = emit_answer(cli, &decision.answer);
    explain_decision(cli, claim, &decision);
    if (question.level != RC_LEVEL_STRING) {
        print_empty_string_notes(cli, languages);
    }
    return status;
}

static exit_status run_include(invocation *cli) {
    return run_decision(cli, RC_CLAIM_INCLUDE);
}

const command include_command = {
    .name = "include",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Whether B has every member of A, or else a witness",
    .example = "old.cg new.cg --smallest",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_SMALLEST, OPTION_PROOF, OPTION_MAX_WORDS),
    .gives_verdict = true,
    .formats = TEXT_FORMATS,
    .run = run_include,
};

static exit_status run_equal(invocation *cli) {
    return run_decision(cli, RC_CLAIM_EQUAL);
}

const command equal_command = {
    .name = "equal",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Whether A and B have the same members, or else a witness",
    .example = "old.cg new.cg --level p",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_SMALLEST, OPTION_PROOF, OPTION_MAX_WORDS),
    .gives_verdict = true,
    .formats = TEXT_FORMATS,
    .run = run_equal,
};

static exit_status run_empty(invocation *cli) {
    return run_decision(cli, RC_CLAIM_EMPTY);
}

const command empty_command = {
    .name = "empty",
    .operands = "A",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "Whether A has no member, or else its smallest",
    .example = "english.cg",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_SMALLEST, OPTION_PROOF),
    .gives_verdict = true,
    .formats = TEXT_FORMATS,
    .run = run_empty,
};
