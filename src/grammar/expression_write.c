/* Writes expressions in the sample notation, in one pass over the postfix nodes. */
#include "grammar/expression_write.h"

#include "base/call.h"
#include "base/text/ambiguity.h"

#include <ctype.h>

/* In postfix order a node follows its parts, but it opens before its first word. This links each
 * word to the outermost node that starts with it, and that to the next inner one. */
static uint32_t *link_openings(memory_pool *pool, const rc_expression *expression) {
    uint32_t *const inner = pool_allocate_none(pool, 2 * (size_t)expression->length);
    uint32_t *const first_words = inner + expression->length;
    uint32_t depth = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        const uint32_t parts = expression->nodes[index].parts;
        if (parts == 0) {
            first_words[depth++] = index;
        } else {
            depth -= parts - 1;
            inner[index] = inner[first_words[depth - 1]];
            inner[first_words[depth - 1]] = index;
        }
    }
    return inner;
}

static void put_closing(buffer *out, rc_symbol symbol, bool term) {
    put_char(out, ')');
    if (!term && symbol != RC_PHRASE) {
        put_char(out, symbol == RC_FORWARD ? '1' : '2');
    }
}

/* Whether the reader could take the bare word of the node for notation. */
static bool is_ambiguous_word(const rc_expression *expression, const uint32_t *inner,
                              uint32_t index, token word) {
    const bool starts_bracket =
        inner[index] != RC_NONE && (!expression->bare || inner[inner[index]] != RC_NONE ||
                                    inner[index] != expression->length - 1);
    const delimiter_pair *const pair =
        may_start_group(word.start) ? find_delimiter_pair(word.start) : nullptr;
    if (pair && !(pair->is_quote && token_equals(word, pair->opening))) {
        return true;
    }
    if (starts_bracket) {
        return has_separator_comma(word);
    }
    if (index == 0) {
        return get_asterisk_length(word.start) ||
               (expression->length > 1 && inner[1] != RC_NONE && is_list_marker(word));
    }
    const rc_node previous = expression->nodes[index - 1];
    if (!previous.parts || !is_bracket_suffix(word)) {
        return false;
    }
    return previous.symbol == RC_PHRASE ? skip_list_punctuation(word.start) == word.start
                                        : expression->bare;
}

/* Quotes the name if it is ambiguous, or if the notation requires that. */
static void put_name(buffer *out, const char *name, unsigned stops, bool is_ambiguous) {
    put_word(out, name, stops, is_ambiguous ? name : "*#");
}

static void put_leaf(buffer *out, const rc_expression *expression, const uint32_t *inner,
                     uint32_t index, unsigned stops) {
    const char *const name =
        rc_symbol_get_name(pool_get_context(out->pool), expression->nodes[index].symbol);
    const char *end = name;
    while (!get_byte_class(end)) {
        end++;
    }
    /* Most words start with a letter and have no special byte, so they need no further check. */
    if (!*end && isalpha((unsigned char)*name) && end[-1] != '.') {
        put_bytes(out, name, (size_t)(end - name));
        return;
    }
    const token word = {.start = name, .end = end + strlen(end)};
    const size_t offset = out->length;
    put_name(out, name, stops, *name && is_ambiguous_word(expression, inner, index, word));
    if (expression->length == 1 && is_quoted_expression(word)) {
        put_char(out, '"');
        memmove(out->bytes + offset + 2, out->bytes + offset + 1, out->length - offset - 2);
        out->bytes[offset + 1] = '\\';
    }
}

rc_text *expression_write(rc_context *context, const rc_expression *expression) {
    SCOPE(context);
    buffer *const out = buffer_new(context);
    const bool term = rc_expression_is_term(expression);
    const rc_symbol *type = expression->semantic_types;
    const unsigned stops = CLASS_BRACKET | (term ? CLASS_COMMA : 0U);
    const uint32_t hidden = expression->bare ? expression->length - 1 : RC_NONE;
    uint32_t *const inner = link_openings(out->pool, expression);
    put_string(out, expression->negative ? "*" : "");
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        if (node.parts) {
            if (index != hidden) {
                put_closing(out, node.symbol, term);
            }
            continue;
        }
        if (index) {
            put_char(out, term ? ',' : ' ');
        }
        for (uint32_t opening = inner[index]; opening != RC_NONE; opening = inner[opening]) {
            if (term) {
                const char *const head =
                    rc_symbol_get_name(context, expression->nodes[opening].symbol);
                put_name(out, head, stops, get_asterisk_length(head) > 0);
            }
            if (opening != hidden) {
                put_char(out, '(');
            }
        }
        put_leaf(out, expression, inner, index, type ? CLASS_BRACKET | CLASS_COLON : stops);
        const rc_symbol word_type = type ? *type++ : RC_NONE;
        if (word_type != RC_NONE) {
            put_char(out, ':');
            put_string(out, rc_symbol_get_name(context, word_type));
        }
    }
    pool_release(out->pool, inner);
    return keep_result(context, buffer_finish(out));
}

rc_text *write_sample_line(rc_context *context, const rc_expression *expression) {
    rc_expression untyped = *expression;
    untyped.semantic_types = nullptr;
    return expression_write(context, &untyped);
}

rc_text *write_typed_line(rc_context *context, const rc_expression *expression) {
    if (rc_expression_is_term(expression)) {
        raise_error(context, RC_NOT_EXPRESSIBLE,
                    "the typed format cannot hold a term, such as f(a)");
    }
    rc_expression typed = *expression;
    if (!typed.semantic_types) {
        typed.semantic_types = pool_allocate_none(get_scratch(context), expression->length);
    }
    return expression_write(context, &typed);
}
