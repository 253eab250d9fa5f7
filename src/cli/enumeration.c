/* Opens the enumeration for count and generate, and emits members. */
#include "cli/enumeration.h"

#include "cli/input.h"
#include "cli/output.h"

/* The greatest length to enumerate. */
static uint32_t get_max_words(const invocation *cli, const rc_description *description) {
    if (has_option(cli, OPTION_MAX_WORDS)) {
        return get_number_option(cli, OPTION_MAX_WORDS, 0);
    }
    if (!description->properties) {
        exit_with_error("--max-words N is required: %s is context-sensitive", cli->operands[0]);
    }
    const rc_extent extent = description->extent;
    if (extent.finite && extent.longest < UINT32_MAX) {
        return (uint32_t)extent.longest;
    }
    if (!has_option(cli, OPTION_MAX) || has_option(cli, OPTION_RANDOM)) {
        exit_with_error("--max-words N is required: %s is %s", cli->operands[0],
                        extent.finite ? "too large" : "infinite");
    }
    return UINT32_MAX - 1; /* the listing stops after --max members */
}

rc_enumeration *open_enumeration(const invocation *cli, uint32_t *max_words) {
    rc_language *const language = read_language_operand(cli, 0);
    const rc_level level = get_automaton_level(cli, language);
    const rc_description description = describe_language(cli, language, level, RC_PROPERTY_EXTENT);
    *max_words = get_max_words(cli, &description);
    rc_enumeration *enumeration = nullptr;
    check_status(rc_enumeration_new(cli->context, language, level, *max_words, &enumeration));
    if (description.extent.unary_words) {
        print_note("Unary symbols can repeat without end here, so they count as words too.");
    }
    return enumeration;
}

void emit_member(invocation *cli, const rc_expression *member) {
    rc_text *const text = write_expression(cli, member);
    if (has_option(cli, OPTION_JSON)) {
        emit_json(cli, json_pack("{s:s%, s:I}", "expression", text->bytes, text->length, "words",
                                 (json_int_t)rc_expression_count_words(member)));
    } else {
        emit_bytes(cli, text->bytes, text->length);
        emit_string(cli, "\n");
    }
    rc_free(text);
}
