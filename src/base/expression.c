/* The level, words, parts and projections of an expression, each in one pass over its postfix
 * nodes. */
#include "base/expression.h"

#include "base/call.h"

static rc_level get_coarser_level(rc_level first, rc_level second) {
    return first > second ? first : second;
}

rc_level rc_expression_get_level(const rc_expression *expression) {
    rc_level level = expression->bare ? RC_LEVEL_STRING : RC_LEVEL_F;
    for (uint32_t index = 0; index < expression->length; index++) {
        const rc_node node = expression->nodes[index];
        if (rc_node_is_bracket(node) && node.parts > 2) {
            return RC_LEVEL_STRING;
        }
        if (node.symbol == RC_PHRASE) {
            level = get_coarser_level(level, RC_LEVEL_P);
        }
    }
    return level;
}

bool rc_expression_is_term(const rc_expression *expression) {
    for (uint32_t index = 0; index < expression->length; index++) {
        if (expression->nodes[index].parts && !rc_node_is_bracket(expression->nodes[index])) {
            return true;
        }
    }
    return false;
}

uint32_t rc_expression_count_words(const rc_expression *expression) {
    uint32_t words = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        words += !expression->nodes[index].parts && !rc_node_is_bracket(expression->nodes[index]);
    }
    return words;
}

void list_words(memory_pool *pool, id_array *words, const rc_expression *expression) {
    words->count = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        if (!expression->nodes[index].parts) {
            PUSH(pool, *words, expression->nodes[index].symbol);
        }
    }
}

void index_parts(memory_pool *pool, part_index *index, const rc_expression *expression) {
    index->parts.count = index->first_part.count = index->stack.count = 0;
    for (uint32_t node = 0; node < expression->length; node++) {
        PUSH(pool, index->first_part, index->parts.count);
        index->stack.count -= expression->nodes[node].parts;
        for (uint32_t part = 0; part < expression->nodes[node].parts; part++) {
            PUSH(pool, index->parts, index->stack.items[index->stack.count + part]);
        }
        PUSH(pool, index->stack, node);
    }
    PUSH(pool, index->parts, expression->length - 1);
}

rc_expression *expression_project(rc_context *context, const rc_expression *expression,
                                  rc_level level) {
    SCOPE(context);
    rc_expression *const projection = NEW_OBJECT(context, rc_expression);
    rc_node *const nodes = ALLOCATE(get_pool(projection), rc_node, expression->length);
    uint32_t length = 0;
    for (uint32_t index = 0; index < expression->length; index++) {
        rc_node node = expression->nodes[index];
        if (level != RC_LEVEL_F && rc_node_is_bracket(node)) {
            node.symbol = RC_PHRASE;
        }
        if (level != RC_LEVEL_STRING || !node.parts) {
            nodes[length++] = node;
        }
    }
    *projection = *expression;
    if (expression->semantic_types) {
        projection->semantic_types =
            pool_copy(get_pool(projection), expression->semantic_types,
                      rc_expression_count_words(expression), sizeof(rc_symbol));
    }
    if (level == RC_LEVEL_STRING && length > 1) {
        nodes[length] = (rc_node){RC_PHRASE, length};
        length++;
        projection->bare = true;
    }
    projection->nodes = nodes;
    projection->length = length;
    return keep_result(context, projection);
}

rc_level rc_sample_get_level(const rc_sample *sample) {
    rc_level level = RC_LEVEL_F;
    for (size_t index = 0; index < sample->count; index++) {
        if (!sample->examples[index].negative) {
            level = get_coarser_level(level, rc_expression_get_level(&sample->examples[index]));
        }
    }
    return level;
}
