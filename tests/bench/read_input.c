/* Reads a file and does nothing else. Prints how many expressions, entries, productions or rules it
 * has. */
#include "roughcat/language.h"

#include <stdio.h>

static rc_status count_expressions(rc_reader *reader, size_t *count) {
    const rc_expression *next = nullptr;
    rc_status status = rc_reader_next(reader, &next);
    for (; status == RC_OK && next; status = rc_reader_next(reader, &next)) {
        ++*count;
    }
    return status;
}

static rc_status count_parts(rc_language *language, size_t *count) {
    if (rc_language_get_grammar(language)) {
        *count = rc_language_get_grammar(language)->entry_count;
        return RC_OK;
    }
    if (rc_language_get_cfg(language)) {
        *count = rc_language_get_cfg(language)->production_count;
        return RC_OK;
    }
    if (rc_language_get_csg(language)) {
        *count = rc_language_get_csg(language)->skeleton->production_count;
        return RC_OK;
    }
    const rc_automaton *automaton = nullptr;
    const rc_status status =
        rc_language_get_automaton(language, rc_language_get_level(language), &automaton);
    *count = status == RC_OK ? automaton->rule_count : 0;
    return status;
}

int main(int argument_count, char **arguments) {
    rc_context *const context = argument_count == 2 ? rc_context_new() : nullptr;
    if (!context) {
        fputs("usage: read_input FILE\n", stderr);
        return 2;
    }
    rc_contents contents = {};
    size_t count = 0;
    rc_status status =
        rc_contents_read(context, &(rc_input){.path = arguments[1]}, RC_READ_STREAM, &contents);
    if (status == RC_OK) {
        status = contents.reader ? count_expressions(contents.reader, &count)
                                 : count_parts(contents.language, &count);
    }
    if (status == RC_OK) {
        printf("%zu\n", count);
    } else {
        fprintf(stderr, "%s\n", rc_context_error(context)->message);
    }
    rc_context_free(context);
    return status == RC_OK ? 0 : 2;
}
