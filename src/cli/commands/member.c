/* The member command. Each line is tested as it is read, so the file may be of any size, or a pipe.
 */
#include "cli/input.h"
#include "cli/output.h"
#include "roughcat/parse.h"

#include <inttypes.h>

typedef struct membership_counts {
    uint64_t positives;
    uint64_t positive_members;
    uint64_t with_unknown_words;
    uint64_t skipped; /* by the reader of a treebank */
    uint64_t negatives;
    uint64_t negative_members;
} membership_counts;

static bool has_unknown_word(rc_parser *parser, const rc_expression *expression) {
    bool known = true;
    for (uint32_t index = 0; known && index < expression->length; index++) {
        if (expression->nodes[index].parts == 0) {
            check_status(rc_parser_has_word(parser, expression->nodes[index].symbol, &known));
        }
    }
    return !known;
}

static void emit_line(invocation *cli, const rc_expression *expression, bool member) {
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:s, s:o, s:b, s:I}", "verdict", member ? "yes" : "no",
                                 "expression", expression_to_json(cli, expression), "starred",
                                 expression->negative, "line", (json_int_t)expression->line));
    } else {
        emit_string(cli, member ? "yes\t" : "no\t");
        emit_expression(cli, expression);
    }
}

static void emit_percentage(invocation *cli, const char *name, uint64_t count, uint64_t total) {
    const double percent = total ? 100.0 * (double)count / (double)total : 0;
    emit_format(cli, "%s\t%" PRIu64 "\t%.1f%%\n", name, count, percent);
}

static void emit_summary(invocation *cli, membership_counts counts) {
    const uint64_t underivable =
        counts.positives - counts.positive_members - counts.with_unknown_words;
    const uint64_t total = counts.positives + counts.skipped;
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli,
                  json_pack("{s:I, s:I, s:I, s:I, s:I, s:I, s:I}", "expressions", (json_int_t)total,
                            "members", (json_int_t)counts.positive_members, "unknown_words",
                            (json_int_t)counts.with_unknown_words, "no_derivation",
                            (json_int_t)underivable, "skipped", (json_int_t)counts.skipped,
                            "starred", (json_int_t)counts.negatives, "starred_members",
                            (json_int_t)counts.negative_members));
        return;
    }
    emit_format(cli, "expressions\t%" PRIu64 "\n", total);
    emit_percentage(cli, "members", counts.positive_members, total);
    emit_percentage(cli, "unknown words", counts.with_unknown_words, total);
    emit_percentage(cli, "no derivation", underivable, total);
    if (counts.skipped) {
        emit_percentage(cli, "skipped", counts.skipped, total);
    }
    if (counts.negatives) {
        emit_format(cli, "starred\t%" PRIu64 "\n", counts.negatives);
        emit_percentage(cli, "starred members", counts.negative_members, counts.negatives);
    }
}

static void test_line(invocation *cli, rc_parser *parser, const rc_expression *expression,
                      membership_counts *counts) {
    bool member = false;
    check_status(rc_parser_accepts(parser, expression, &member));
    *(expression->negative ? &counts->negatives : &counts->positives) += 1;
    *(expression->negative ? &counts->negative_members : &counts->positive_members) += member;
    if (!has_option(cli, OPTION_SUMMARY)) {
        emit_line(cli, expression, member);
    } else if (!member && !expression->negative) {
        counts->with_unknown_words += has_unknown_word(parser, expression);
    }
}

static exit_status run_member(invocation *cli) {
    rc_language *const language = read_language_operand(cli, 0);
    rc_parser *parser = nullptr;
    check_status(
        rc_parser_new(cli->context, language, get_common_level(cli, &language, 1), &parser));
    rc_reader *const reader = open_operand(cli, 1);
    membership_counts counts = {};
    for (const rc_expression *expression; (expression = read_next_expression(reader));) {
        test_line(cli, parser, expression, &counts);
    }
    if (has_option(cli, OPTION_SUMMARY)) {
        counts.skipped = rc_reader_get_skipped_count(reader);
        emit_summary(cli, counts);
        return counts.positive_members == counts.positives && !counts.negative_members ? EXIT_YES
                                                                                       : EXIT_NO;
    }
    if (counts.negative_members) {
        print_note("the language has %" PRIu64 " of the %" PRIu64 " starred examples",
                   counts.negative_members, counts.negatives);
    }
    return counts.positive_members + counts.negative_members == counts.positives + counts.negatives
               ? EXIT_YES
               : EXIT_NO;
}

const command member_command = {
    .name = "member",
    .operands = "A FILE",
    .min_operands = 2,
    .max_operands = 2,
    .summary = "Which expressions of a file are in a language",
    .example = "english.cg english.sample",
    .options = OPTION_LIST(OPTION_LEVEL, OPTION_SUMMARY),
    .formats = TEXT_FORMATS,
    .layout = OPERANDS_LANGUAGE_AND_FILE,
    .run = run_member,
};
