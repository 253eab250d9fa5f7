/* A sample as constraints on the slots, with static symmetry breaking.
 *
 * A word's slots can be permuted, and a spare slot can copy another or serve one token alone. Three
 * rules remove most of these variants, and each preserves, for every hypothesis, a model whose
 * language it includes:
 *
 * - A word whose bound allows it has a slot for each token and each lemma.
 * - Otherwise its slots are distinct types, and lemma i is in one of the first i slots.
 * - The other slots are in lexicographic order of the tokens that they can serve (the lex-leader
 *   constraints of Crawford, Ginsberg, Luks and Roy). */
#include "learn/version_space/slots/slot_encoding.h"

#include "base/budget.h"
#include "base/call.h"
#include "base/tuning.h"

/* A token: the key is its example's index in corpus.positives, and the value its word position. */
typedef key_value token_location;

typedef struct sample_encoder {
    slot_encoding *encoding;
    memory_pool *temporary;
    key_value_array
        *first_tokens; /* for each word, at most MAX_ORDERED_TOKENS unless it has private slots */
    pair_map private_slots; /* from a token_location to its slot */
} sample_encoder;

term_range get_slot_types(const slot_encoding *encoding, rc_symbol word) {
    const uint32_t index = corpus_find(&encoding->corpus, word);
    const id_array slots = index == RC_NONE ? (id_array){} : encoding->words[index].slots;
    return (term_range){slots.items, slots.count};
}

bool can_encode_positive(const slot_encoding *encoding, const rc_expression *expression) {
    for (uint32_t index = 0; index < expression->length; index++) {
        const uint32_t word = corpus_find(&encoding->corpus, expression->nodes[index].symbol);
        if (!expression->nodes[index].parts &&
            (word == RC_NONE || encoding->words[word].has_private_slots)) {
            return false;
        }
    }
    return true;
}

decoded_model *read_slot_model(slot_encoding *encoding) {
    memory_pool *const temporary = pool_new(pool_get_context(encoding->pool));
    key_value_array entries = {};
    for (uint32_t word = 0; word < encoding->corpus.words.count; word++) {
        const id_array slots = encoding->words[word].slots;
        for (uint32_t slot = 0; slot < slots.count; slot++) {
            PUSH(temporary, entries,
                 (key_value){encoding->corpus.words.items[word].symbol, slots.items[slot]});
        }
    }
    decoded_model *const model =
        read_entries(temporary, encoding->solver, encoding->corpus.grammars.known,
                     encoding->known_types, &entries);
    pool_free(temporary);
    return model;
}

static void check_model(cdcl_solver *solver, void *data) {
    slot_encoding *const encoding = data;
    decoded_model *model = nullptr;
    if (encoding->corpus.grammars.limits_order) {
        model = read_slot_model(encoding);
        reject_high_orders(model, solver, encoding->corpus.grammars.max_order);
    }
    for (uint32_t index = 0; index < encoding->exclusions.count; index++) {
        const exclusion excluded = encoding->exclusions.items[index];
        if (solver_holds(solver, excluded.guard)) {
            model = model ? model : read_slot_model(encoding);
            reject_derivation(model, solver, excluded.expression, excluded.guard);
        }
    }
    rc_free(model);
}

static void list_token_types(slot_encoding *encoding, const rc_expression *expression) {
    encoding->token_types.count = 0;
    RESERVE(encoding->pool, encoding->token_types, expression->length);
    for (uint32_t index = 0; index < expression->length; index++) {
        if (!expression->nodes[index].parts) {
            PUSH(encoding->pool, encoding->token_types,
                 get_slot_types(encoding, expression->nodes[index].symbol));
        }
    }
}

literal encode_assumption(slot_encoding *encoding, const rc_expression *example) {
    if (example->negative && !has_exact_circuit(example)) {
        rc_expression *const copy = pool_copy(encoding->pool, example, 1, sizeof *example);
        copy->nodes = pool_copy(encoding->pool, example->nodes, example->length, sizeof(rc_node));
        PUSH(encoding->pool, encoding->exclusions,
             (exclusion){copy, solver_add_auxiliary(encoding->solver)});
        return LAST(encoding->exclusions).guard;
    }
    list_token_types(encoding, example);
    const literal generates =
        encode_sentence(encoding->circuit, example, encoding->token_types.items);
    return example->negative ? negate_literal(generates) : generates;
}

static const rc_expression *get_positive(const slot_encoding *encoding, uint32_t position) {
    return &encoding->corpus.sample->examples[encoding->corpus.positives.items[position]];
}

/* A positive example, with the token at `location` in `slot` alone unless that is RC_NONE. */
static literal encode_positive(sample_encoder *encoder, token_location location, term slot) {
    slot_encoding *const encoding = encoder->encoding;
    const rc_expression *const example = get_positive(encoding, location.key);
    list_token_types(encoding, example);
    term_range *const tokens = encoding->token_types.items;
    for (uint32_t token = 0; token < encoding->token_types.count; token++) {
        const uint32_t private_slot = map_get(&encoder->private_slots, location.key, token);
        if (private_slot != RC_NONE) {
            tokens[token] = (term_range){tokens[token].terms + private_slot, 1};
        }
    }
    if (slot != RC_NONE) {
        tokens[location.value] = (term_range){&slot, 1};
    }
    return encode_sentence(encoding->circuit, example, tokens);
}

static void list_first_tokens(sample_encoder *encoder) {
    slot_encoding *const encoding = encoder->encoding;
    for (uint32_t position = 0; position < encoding->corpus.positives.count; position++) {
        const rc_expression *const example = get_positive(encoding, position);
        const bool is_exact = has_exact_circuit(example);
        for (uint32_t index = 0, token = 0; index < example->length; index++) {
            if (example->nodes[index].parts) {
                continue;
            }
            const uint32_t word = corpus_find(&encoding->corpus, example->nodes[index].symbol);
            slot_word *const state = &encoding->words[word];
            if (state->has_private_slots) {
                *map_get_or_insert(&encoder->private_slots, position, token) = state->slots.count;
                PUSH(encoding->pool, state->slots, solver_add_variable(encoding->solver));
            } else if (is_exact && encoder->first_tokens[word].count < MAX_ORDERED_TOKENS) {
                PUSH(encoder->temporary, encoder->first_tokens[word],
                     (token_location){position, token});
            }
            token++;
        }
    }
}

static void create_slots(slot_encoding *encoding, uint32_t index) {
    const corpus_word word = encoding->corpus.words.items[index];
    slot_word *const state = &encoding->words[index];
    const bool is_known = word.first_known != RC_NONE;
    state->has_private_slots =
        !is_known && (uint64_t)state->lemma_count + word.tokens <= word.bound;
    state->has_private_slots |= !is_known && !word.tokens;
    for (uint32_t slot = 0; !state->has_private_slots && slot < word.bound; slot++) {
        PUSH(encoding->pool, state->slots,
             is_known ? encoding->known_types
                            [encoding->corpus.grammars.known->entries[word.first_known + slot].type]
                      : solver_add_variable(encoding->solver));
    }
}

static void require_literal(slot_encoding *encoding, literal required) {
    ADD_CLAUSE(encoding->solver, required);
    solver_propagate(encoding->solver);
}

static void encode_pattern(slot_encoding *encoding, const rc_grammar *pattern) {
    for (uint32_t index = 0, rank = 0; index < pattern->entry_count; index++) {
        const rc_entry lemma = pattern->entries[index];
        const uint32_t word = corpus_find(&encoding->corpus, lemma.word);
        slot_word *const state = &encoding->words[word];
        const term type = encoding->pattern_types[lemma.type];
        rank = index && lemma.word == pattern->entries[index - 1].word ? rank + 1 : 1;
        if (state->has_private_slots) {
            PUSH(encoding->pool, state->slots, type);
        } else {
            const bool is_known = encoding->corpus.words.items[word].first_known != RC_NONE;
            const term_range slots = {state->slots.items, is_known ? state->slots.count : rank};
            require_literal(encoding, encode_membership(encoding->circuit, slots, type));
        }
    }
}

static bool has_symmetric_slots(const slot_encoding *encoding, uint32_t word) {
    return !encoding->words[word].has_private_slots && encoding->words[word].slots.count > 1 &&
           encoding->corpus.words.items[word].first_known == RC_NONE;
}

/* Lex-leader constraint: the first token that only one of the two slots can serve is served by
 * `higher`. */
static void order_slots(sample_encoder *encoder, const key_value_array *tokens, term higher,
                        term lower) {
    cdcl_solver *const solver = encoder->encoding->solver;
    literal tied = TRUE_LITERAL;
    for (uint32_t index = 0; index < tokens->count && tied != FALSE_LITERAL; index++) {
        const literal higher_serves = encode_positive(encoder, tokens->items[index], higher);
        const literal lower_serves = encode_positive(encoder, tokens->items[index], lower);
        const bool differs = higher_serves == TRUE_LITERAL && lower_serves == FALSE_LITERAL;
        const literal next = differs ? FALSE_LITERAL : solver_add_auxiliary(solver);
        ADD_CLAUSE(solver, negate_literal(tied), negate_literal(lower_serves), higher_serves);
        ADD_CLAUSE(solver, negate_literal(tied), negate_literal(lower_serves), next);
        ADD_CLAUSE(solver, negate_literal(tied), higher_serves, next);
        tied = next;
    }
}

static void break_symmetry(sample_encoder *encoder, uint32_t word) {
    cdcl_solver *const solver = encoder->encoding->solver;
    const slot_word *const state = &encoder->encoding->words[word];
    const term *const slots = state->slots.items;
    for (uint32_t slot = 1; slot < state->slots.count; slot++) {
        for (uint32_t earlier = 0; earlier < slot; earlier++) {
            ADD_CLAUSE(solver,
                       negate_literal(solver_add_equality(solver, slots[earlier], slots[slot])));
        }
        if (slot > state->lemma_count) {
            order_slots(encoder, &encoder->first_tokens[word], slots[slot - 1], slots[slot]);
        }
    }
}

static void add_example(slot_encoding *encoding, literal holds, bool is_guarded) {
    if (is_guarded) {
        PUSH(encoding->pool, encoding->example_guards, solver_add_auxiliary(encoding->solver));
        ADD_CLAUSE(encoding->solver, negate_literal(LAST(encoding->example_guards)), holds);
    } else {
        require_literal(encoding, holds);
    }
}

static void encode_sample(slot_encoding *encoding, bool is_guarded) {
    const corpus *const text = &encoding->corpus;
    memory_pool *const temporary = pool_new(pool_get_context(encoding->pool));
    sample_encoder encoder = {encoding,
                              temporary,
                              ALLOCATE(temporary, key_value_array, text->words.count),
                              {.pool = temporary}};
    list_first_tokens(&encoder);
    /* The lexicographic order implies that slot 0 serves a word's first token. Asserting that first
     * folds most gates of the examples to constants. */
    for (uint32_t word = 0; !is_guarded && word < text->words.count; word++) {
        const slot_word *const state = &encoding->words[word];
        if (has_symmetric_slots(encoding, word) && !state->lemma_count &&
            encoder.first_tokens[word].count) {
            require_literal(encoding, encode_positive(&encoder, encoder.first_tokens[word].items[0],
                                                      state->slots.items[0]));
        }
    }
    for (uint32_t position = 0; position < text->positives.count; position++) {
        add_example(encoding, encode_positive(&encoder, (token_location){position, 0}, RC_NONE),
                    is_guarded);
    }
    for (uint32_t position = 0; position < text->negatives.count; position++) {
        const rc_expression *const example =
            &text->sample->examples[text->negatives.items[position]];
        add_example(encoding, encode_assumption(encoding, example), is_guarded);
    }
    for (uint32_t word = 0; word < text->words.count; word++) {
        if (has_symmetric_slots(encoding, word)) {
            break_symmetry(&encoder, word);
        }
    }
    pool_free(temporary);
}

/* Solves once near the hint, so that the phases are those of a model. */
static void set_phases_from_hint(slot_encoding *encoding, const rc_grammar *hint) {
    cdcl_solver *const solver = encoding->solver;
    encoding->hint_types = encode_categorial_types(encoding->pool, solver, hint, false);
    const literal follows_hint = solver_add_flag(solver);
    for (uint32_t index = 0, rank = 0; index < hint->entry_count; index++) {
        const rc_entry entry = hint->entries[index];
        const term_range slots = get_slot_types(encoding, entry.word);
        rank = index && entry.word == hint->entries[index - 1].word ? rank + 1 : 0;
        if (rank < slots.count) {
            ADD_CLAUSE(
                solver, negate_literal(follows_hint),
                encode_membership(encoding->circuit, slots, encoding->hint_types[entry.type]));
        }
    }
    solver_solve(solver, &follows_hint, 1, HINT_CONFLICT_LIMIT);
    solver_set_phase(solver, negate_literal(follows_hint));
}

slot_encoding *slot_encoding_new(rc_context *context, const categorial_space *space,
                                 bool is_guarded) {
    slot_encoding *const encoding = NEW_OBJECT(context, slot_encoding);
    memory_pool *const pool = get_pool(encoding);
    phrase_circuit *const circuit = phrase_circuit_new(pool);
    *encoding = (slot_encoding){pool, circuit->solver, circuit,
                                .corpus = corpus_new(pool, space->space.sample, &space->grammars)};
    const rc_grammar *const pattern = space->pattern ? space->pattern : &(rc_grammar){};
    for (uint32_t index = 0; index < pattern->entry_count; index++) {
        corpus_add_word(&encoding->corpus, pattern->entries[index].word);
    }
    encoding->words = ALLOCATE(pool, slot_word, encoding->corpus.words.count);
    for (uint32_t index = 0; index < pattern->entry_count; index++) {
        encoding->words[corpus_find(&encoding->corpus, pattern->entries[index].word)].lemma_count++;
    }
    encoding->pattern_types = encode_categorial_types(pool, encoding->solver, pattern, false);
    const rc_grammar *const known = space->grammars.known ? space->grammars.known : &(rc_grammar){};
    encoding->known_types = encode_categorial_types(pool, encoding->solver, known, true);
    for (uint32_t word = 0; word < encoding->corpus.words.count; word++) {
        create_slots(encoding, word);
    }
    encode_pattern(encoding, pattern);
    encode_sample(encoding, is_guarded);
    solver_add_early_check(encoding->solver, check_model, encoding);
    if (space->hint) {
        set_phases_from_hint(encoding, space->hint);
    }
    encoding->term_count = solver_count_terms(encoding->solver);
    return encoding;
}
