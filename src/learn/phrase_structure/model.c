/* Decodes a model's grammar, and rejects the model if it generates a negative example. Every
 * instance generates that example too, so the conflict is any instance of the rules that the
 * derivation uses. */
#include "base/budget.h"
#include "base/call.h"
#include "grammar/language.h"
#include "learn/phrase_structure/encoding.h"
#include "solver/instance.h"

typedef struct rule_decoder {
    cdcl_solver *solver;
    rule_set set;
    pair_map codes_by_value; /* a variable's code; for a rule, any value marks it as decoded */
} rule_decoder;

static uint32_t decode_symbol_term(rule_decoder *decoder, term symbol) {
    const uint32_t label = solver_get_shape(decoder->solver, symbol).label;
    if (label != RC_NONE) {
        return label;
    }
    uint32_t *const code =
        map_get_or_insert(&decoder->codes_by_value, solver_get_value(decoder->solver, symbol), 0);
    *code = *code == RC_NONE ? add_variable(&decoder->set) : *code;
    return *code;
}

/* Appends the context to the set's `contexts`, and returns its width. */
static uint32_t decode_context(rule_decoder *decoder, term list, bool is_reversed) {
    id_array *const codes = &decoder->set.contexts;
    const uint32_t first = codes->count;
    for (term_shape cell = solver_get_shape(decoder->solver, list); cell.left != RC_NONE;
         cell = solver_get_shape(decoder->solver, cell.right)) {
        PUSH(decoder->set.pool, *codes, decode_symbol_term(decoder, cell.left));
    }
    for (uint32_t low = first, high = codes->count; is_reversed && low + 1 < high; low++, high--) {
        const uint32_t code = codes->items[low];
        codes->items[low] = codes->items[high - 1];
        codes->items[high - 1] = code;
    }
    return codes->count - first;
}

static void decode_slot(rule_decoder *decoder, term slot, bool has_contexts) {
    term_shape core = solver_get_shape(decoder->solver, slot);
    if (core.label == RC_NONE) {
        return;
    }
    uint32_t *const visited =
        map_get_or_insert(&decoder->codes_by_value, solver_get_value(decoder->solver, slot), 0);
    if (*visited != RC_NONE) {
        return;
    }
    *visited = slot;
    rule result = {.second = RC_NONE, .tag = slot, .context = decoder->set.contexts.count};
    if (has_contexts) {
        const term_shape sides = solver_get_shape(decoder->solver, core.right);
        result.widths.left = decode_context(decoder, sides.left, true);
        result.widths.right = decode_context(decoder, sides.right, false);
        core = solver_get_shape(decoder->solver, core.left);
    }
    const term_shape body = solver_get_shape(decoder->solver, core.right);
    result.head = decode_symbol_term(decoder, core.left);
    result.first = decode_symbol_term(decoder, body.left == RC_NONE ? core.right : body.left);
    result.second = body.left == RC_NONE ? RC_NONE : decode_symbol_term(decoder, body.right);
    PUSH(decoder->set.pool, decoder->set.rules, result);
}

rule_set decode_rules(const rule_encoding *encoding, memory_pool *pool) {
    rule_decoder decoder = {encoding->solver, {.pool = pool}, {.pool = pool}};
    budget_add_ticks(pool_get_context(pool), 64 * (size_t)encoding->slots.count);
    for (uint32_t index = 0; index < encoding->slots.count; index++) {
        decode_slot(&decoder, encoding->slots.items[index],
                    encoding->problem->grammars.max_context > 0);
    }
    return decoder.set;
}

static uint32_t find_label_code(const rc_cfg *skeleton, const char *label) {
    rc_nonterminal nonterminal = 0;
    while (strcmp(skeleton->names[nonterminal], label) != 0) {
        nonterminal++;
    }
    return encode_nonterminal(nonterminal);
}

/* Includes all rules that differ from a used one only in their contexts. */
static id_array list_used_slots(const rule_set *set, const rc_cfg *skeleton,
                                const rc_derivation *derivation) {
    id_array slots = {};
    id_array heads = {};
    for (uint32_t index = 0; index < derivation->tree.length; index++) {
        const rc_node node = derivation->tree.nodes[index];
        assert(heads.count >= node.parts);
        const uint32_t second = node.parts ? POP(heads) : RC_NONE;
        const uint32_t first = node.parts ? POP(heads) : encode_word(node.symbol);
        PUSH(set->pool, heads, find_label_code(skeleton, derivation->labels[index]));
        budget_add_ticks(pool_get_context(set->pool), set->rules.count);
        for (uint32_t rule_index = 0; rule_index < set->rules.count; rule_index++) {
            const rule next = set->rules.items[rule_index];
            if (next.head == LAST(heads) && next.first == first && next.second == second) {
                PUSH(set->pool, slots, next.tag);
            }
        }
    }
    return slots;
}

void check_rule_negatives(cdcl_solver *solver, void *data) {
    const rule_encoding *const encoding = data;
    if (!encoding->problem->negatives.count) {
        return;
    }
    rc_context *const context = get_context(encoding);
    memory_pool *const scratch = pool_new(context);
    rule_set set = decode_rules(encoding, scratch);
    rc_language *const language = build_rule_language(&set, encoding->problem->grammars.sensitive);
    pool_adopt(scratch, language);
    rc_parser *const parser = create_parser(language);
    const rc_expression *const violated = find_violated_example(encoding->problem, parser);
    if (violated) {
        const rc_derivation *const derivation = find_first_derivation(scratch, parser, violated);
        id_array slots = list_used_slots(&set, language_get_productions(language), derivation);
        explain_instance(solver, scratch, &slots);
        solver_reject_model(solver);
    }
    pool_free(scratch);
}
