/* Lemmas as the backbone of the slot encoding.
 *
 * Each variable of the hint gets an anchor: the most constrained term that has its value in the
 * hint's model. An entry, written over the anchors, is a lemma if every model has it. */
#include "learn/version_space/slots/lemmas.h"

#include "base/call.h"
#include "base/tuning.h"
#include "grammar/grammar.h"
#include "grammar/lexicon.h"
#include "learn/version_space/slots/slot_encoding.h"

/* A type of a word whose bound is 1 cannot move to another slot, so it is the better anchor. */
typedef struct anchor {
    term type;
    bool is_rigid;
} anchor;

static void update_anchor(const cdcl_solver *solver, anchor *best, anchor candidate) {
    if (best->type == RC_NONE || candidate.is_rigid > best->is_rigid ||
        (candidate.is_rigid == best->is_rigid && solver_get_class_weight(solver, candidate.type) >
                                                     solver_get_class_weight(solver, best->type))) {
        *best = candidate;
    }
}

/* For each type of the hint: a slot that has it in the current model, or a part of such a slot;
 * RC_NONE if there is none. */
static anchor *choose_anchors(memory_pool *temporary, slot_encoding *encoding,
                              const rc_grammar *hint) {
    cdcl_solver *const solver = encoding->solver;
    key_value_array matches = {}; /* from an entry to its slot */
    for (uint32_t index = 0; index < hint->entry_count; index++) {
        const rc_entry entry = hint->entries[index];
        const term_range slots = get_slot_types(encoding, entry.word);
        for (uint32_t slot = 0; slot < slots.count; slot++) {
            if (solver_get_root(solver, slots.terms[slot]) ==
                solver_get_root(solver, encoding->hint_types[entry.type])) {
                PUSH(temporary, matches, (key_value){index, slots.terms[slot]});
            }
        }
    }
    solver_propagate(solver);
    ARRAY(anchor) anchors = {};
    EXTEND_TO(temporary, anchors, hint->type_count, ((anchor){.type = RC_NONE}));
    for (uint32_t index = 0; index < matches.count; index++) {
        const rc_entry entry = hint->entries[matches.items[index].key];
        const uint32_t bound =
            encoding->corpus.words.items[corpus_find(&encoding->corpus, entry.word)].bound;
        update_anchor(solver, &anchors.items[entry.type],
                      (anchor){matches.items[index].value, bound == 1});
    }
    for (rc_type type = hint->type_count; type-- > 0;) {
        const rc_type_node node = hint->types[type];
        const anchor whole = anchors.items[type];
        if (rc_type_is_functor(node) && whole.type != RC_NONE) {
            const functor_parts parts =
                get_functor_parts(encoding->circuit, whole.type,
                                  node.kind == RC_TYPE_FORWARD ? RC_FORWARD : RC_BACKWARD);
            if (parts.test != FALSE_LITERAL) {
                update_anchor(solver, &anchors.items[node.result],
                              (anchor){parts.result, whole.is_rigid});
                update_anchor(solver, &anchors.items[node.argument],
                              (anchor){parts.argument, whole.is_rigid});
            }
        }
    }
    return anchors.items;
}

static term get_anchor([[maybe_unused]] cdcl_solver *solver, rc_type type,
                       [[maybe_unused]] rc_type_node node, const void *data) {
    const anchor *const anchors = data;
    return anchors[type].type;
}

static rc_grammar *prove_lemmas(rc_context *context, const categorial_space *space) {
    const rc_grammar *const hint = space->hint;
    slot_encoding *const encoding = slot_encoding_new(context, space, false);
    memory_pool *const temporary = encoding->pool;
    anchor *const anchors = choose_anchors(temporary, encoding, hint);
    for (rc_type type = 0; type < hint->type_count; type++) {
        if (anchors[type].type == RC_NONE || hint->types[type].kind == RC_TYPE_ATOM) {
            anchors[type].type = encoding->hint_types[type];
        }
    }
    const term *const types =
        encode_types(temporary, encoding->solver, &CATEGORIAL_TYPE_OPS, hint, get_anchor, anchors);
    id_array candidates = {};
    for (uint32_t index = 0; index < hint->entry_count; index++) {
        const rc_entry entry = hint->entries[index];
        PUSH(temporary, candidates,
             encode_membership(encoding->circuit, get_slot_types(encoding, entry.word),
                               types[entry.type]));
    }
    solver_prove_backbone(encoding->solver, &candidates, LEMMA_CONFLICT_LIMIT);
    rc_entry *const lemmas = ALLOCATE(temporary, rc_entry, hint->entry_count);
    uint32_t count = 0;
    for (uint32_t index = 0; index < hint->entry_count; index++) {
        lemmas[count] = hint->entries[index];
        count += solver_simplify_literal(encoding->solver, candidates.items[index]) == TRUE_LITERAL;
    }
    rc_grammar *const pattern =
        grammar_new(context, &(rc_grammar){hint->type_count, count, hint->types, lemmas});
    rc_free(encoding);
    return pattern;
}

categorial_space *reduce_by_lemmas(rc_context *context, const categorial_space *space) {
    categorial_space *const reduced = NEW_OBJECT(context, categorial_space);
    memory_pool *const pool = get_pool(reduced);
    *reduced = *space;
    reduced->pattern = prove_lemmas(context, space);
    pool_adopt(pool, reduced->pattern);
    deriver *const parser = deriver_new(context, reduced->pattern);
    ARRAY(rc_expression) examples = {};
    for (size_t index = 0; index < space->space.sample->count; index++) {
        const rc_expression *const example = &space->space.sample->examples[index];
        if (example->negative || !deriver_accepts(parser, example)) {
            PUSH(pool, examples, *example);
        }
    }
    rc_free(parser);
    reduced->space.sample =
        pool_copy(pool, &(rc_sample){examples.items, examples.count}, 1, sizeof(rc_sample));
    return reduced;
}
