/* Replays learning by unification as in the worked examples of Buszkowski §4 and §5.
 *
 * The hypothesis supplies the choices: its derivation of each example gives an f-structure, and the
 * entries that the derivations use partition the types of each word in GF(D). The types of each
 * block are then unified one at a time. Variables keep the names that they have in GF(D). */
#include "learn/version_space/trace.h"

#include "base/buffer.h"
#include "base/call.h"
#include "base/groups.h"
#include "base/text/words.h"
#include "base/tuning.h"
#include "grammar/expression_write.h"
#include "grammar/type_write.h"
#include "learn/core/class.h"
#include "learn/core/deriver.h"
#include "learn/core/general_form.h"
#include "learn/version_space/boundary/fold.h"

/* An f-structure of a positive example. Its tokens end before tokens[token_end]. */
typedef struct traced_example {
    const rc_expression *example;
    rc_expression structure;
    uint32_t token_end;
} traced_example;

typedef struct token_source {
    const rc_expression *example;
    uint32_t block; /* tokens of one block are unified; RC_NONE if the block is a choice */
} token_source;

typedef struct tracer {
    rc_context *context;
    memory_pool *pool;
    rc_trace_visitor *visit;
    void *user;
    unifier types;
    /* The entries of the hypothesis, or else of the known lexicon: one block each. */
    typed_words entries;
    ARRAY(traced_example) examples;
    typed_words tokens;
    ARRAY(token_source) sources; /* for each token */
    const uint32_t *token_order; /* grouped by word */
    uint32_t *block_terms;       /* the first type of each block, or RC_NONE */
    uint32_t *variable_ids;      /* for each root that is a variable: its index in `names` */
    ARRAY(const char *) names;
    uint32_t general_form_variables; /* these come first in `names` */
    /* The current step. */
    memory_pool *step_pool;
    buffer heading;
    ARRAY(const char *) lines;
} tracer;

typedef struct translator {
    const tracer *trace;
    lexicon types;
    pair_map memo;
} translator;

/* Gives the parts in the order in which they are written. */
static bool split_term(void *data, id_pair node, id_pair *parts) {
    const unifier *const types = &((const translator *)data)->trace->types;
    const term_node root = types->terms.items[node.first];
    if (term_is_functor(&root)) {
        parts[root.kind != RC_TYPE_FORWARD].first = term_find_root(types, root.result);
        parts[root.kind == RC_TYPE_FORWARD].first = term_find_root(types, root.argument);
    }
    return term_is_functor(&root);
}

/* A variable's number is its term. */
static uint32_t join_type(void *data, id_pair node, const uint32_t *parts) {
    translator *const translation = data;
    const term_node root = translation->trace->types.terms.items[node.first];
    if (parts) {
        return lexicon_intern_functor(&translation->types, root.kind,
                                      parts[root.kind != RC_TYPE_FORWARD],
                                      parts[root.kind == RC_TYPE_FORWARD]);
    }
    return root.kind == RC_TYPE_ATOM ? lexicon_intern_atom(&translation->types, root.result)
                                     : lexicon_intern_variable(&translation->types, node.first);
}

static rc_type translate_term(translator *translation, term type) {
    return run_fold((fold){split_term, join_type, translation, &translation->memo},
                    (id_pair){term_find_root(&translation->trace->types, type), 0});
}

static void name_variables(tracer *trace) {
    translator translation = {trace, lexicon_new(trace->pool), .memo.pool = trace->pool};
    for (uint32_t index = 0; index < trace->tokens.count; index++) {
        translate_term(&translation, trace->tokens.items[trace->token_order[index]].type);
    }
    const uint32_t general_form_types = translation.types.types.count;
    for (uint32_t index = 0; index < trace->entries.count; index++) {
        translate_term(&translation, trace->entries.items[index].type);
    }
    const rc_grammar view = lexicon_get_view(&translation.types);
    rc_type_writer *const writer = type_writer_new(trace->context, &view);
    trace->variable_ids = pool_allocate_none(trace->pool, trace->types.terms.count);
    for (rc_type type = 0; type < view.type_count; type++) {
        if (view.types[type].kind == RC_TYPE_VARIABLE) {
            trace->variable_ids[view.types[type].number] = trace->names.count;
            PUSH(trace->pool, trace->names,
                 pool_copy_string(trace->pool, type_write(writer, type, 0)));
            trace->general_form_variables += type < general_form_types;
        }
    }
}

/* The type under the substitution so far. The text is valid until the step ends. */
static const char *format_term(const tracer *trace, term type) {
    SCOPE(trace->context);
    memory_pool *const pool = get_scratch(trace->context);
    translator translation = {trace, lexicon_new(pool), .memo.pool = pool};
    const rc_type root = translate_term(&translation, type);
    const rc_grammar view = lexicon_get_view(&translation.types);
    rc_type_writer *const writer = type_writer_new(trace->context, &view);
    for (rc_type part = 0; part < view.type_count; part++) {
        if (view.types[part].kind == RC_TYPE_VARIABLE) {
            rename_type(writer, part,
                        trace->names.items[trace->variable_ids[view.types[part].number]]);
        }
    }
    return pool_copy_string(trace->step_pool, type_write(writer, root, TRACE_MAX_TYPE_ATOMS));
}

static void put_word_name(const tracer *trace, buffer *out, rc_symbol word) {
    put_word(out, rc_symbol_get_name(trace->context, word), CG_WORD_STOPS, "#%");
}

static void begin_step(tracer *trace) {
    trace->step_pool = pool_new(trace->context);
    trace->heading = (buffer){.pool = trace->step_pool};
    trace->lines = (typeof(trace->lines)){};
}

/* Visits the current step and begins the next. `example` and `grammar` may be NULL. */
static void emit_step(tracer *trace, const rc_expression *example, const rc_grammar *grammar,
                      bool succeeded) {
    const rc_candidate candidate = {trace->lines.items, trace->lines.count, grammar};
    trace->visit(trace->user, &(rc_trace_step){example, buffer_get_string(&trace->heading),
                                               &candidate, .candidate_count = succeeded});
    pool_free(trace->step_pool);
    begin_step(trace);
}

/* Adds a line "word : type, type" for each run of entries with the same word. */
static void add_entry_lines(tracer *trace, const typed_word *entries, uint32_t count) {
    for (uint32_t index = 0; index < count;) {
        buffer line = {.pool = trace->step_pool};
        const rc_symbol word = entries[index].word;
        put_word_name(trace, &line, word);
        for (const char *separator = " : "; index < count && entries[index].word == word;
             separator = ", ") {
            put_format(&line, "%s%s", separator, format_term(trace, entries[index++].type));
        }
        PUSH(trace->step_pool, trace->lines, buffer_get_string(&line));
    }
}

/* `entries` are grouped by word. */
static void emit_grammar(tracer *trace, const char *heading, typed_words entries) {
    const rc_grammar *const grammar =
        unifier_build_grammar(&trace->types, entries.items, entries.count);
    pool_adopt(trace->step_pool, grammar);
    put_string(&trace->heading, heading);
    add_entry_lines(trace, entries.items, entries.count);
    emit_step(trace, nullptr, grammar, true);
}

static void emit_general_form(tracer *trace) {
    uint32_t token_start = 0;
    for (uint32_t index = 0; index < trace->examples.count; index++) {
        const traced_example *const traced = &trace->examples.items[index];
        rc_text *const text = expression_write(trace->context, &traced->structure);
        put_string(&trace->heading, text->bytes);
        rc_free(text);
        for (; token_start < traced->token_end; token_start++) {
            add_entry_lines(trace, &trace->tokens.items[token_start], 1);
        }
        emit_step(trace, traced->example, nullptr, true);
    }
    typed_words entries = {};
    pair_map seen = {.pool = trace->pool};
    for (uint32_t index = 0; index < trace->tokens.count; index++) {
        const typed_word occurrence = trace->tokens.items[trace->token_order[index]];
        uint32_t *const first_index = map_get_or_insert(&seen, occurrence.word, occurrence.type);
        if (*first_index == RC_NONE) {
            *first_index = index;
            PUSH(trace->pool, entries, occurrence);
        }
    }
    emit_grammar(trace, "general form", entries);
}

/* Adds a line for each variable of GF(D) that was bound after `mark`. Of two variables that became
 * equal, the later is bound to the earlier. */
static void add_binding_lines(tracer *trace, unifier_mark mark) {
    key_value_array bindings = {};
    uint32_t *const ids = trace->variable_ids;
    for (uint32_t index = mark.merges; index < trace->types.trail.count; index++) {
        const merge step = trace->types.trail.items[index];
        const uint32_t joined = ids[step.joined];
        const uint32_t root = ids[step.root.parent];
        const uint32_t earlier = joined < root ? joined : root;
        const uint32_t later = joined < root ? root : joined;
        const uint32_t bound = later == RC_NONE ? earlier : later;
        ids[step.root.parent] = later == RC_NONE ? RC_NONE : earlier;
        if (bound < trace->general_form_variables) {
            PUSH(trace->step_pool, bindings, (key_value){bound, step.joined});
        }
    }
    for (uint32_t index = 0; index < bindings.count; index++) {
        buffer line = {.pool = trace->step_pool};
        put_format(&line, "%s = %s", trace->names.items[bindings.items[index].key],
                   format_term(trace, bindings.items[index].value));
        PUSH(trace->step_pool, trace->lines, buffer_get_string(&line));
    }
}

/* Unifies two types of `word`, and emits a step if that fails or binds a variable of GF(D). */
static bool unify_types(tracer *trace, const rc_expression *example, rc_symbol word, term first,
                        term second, const char *remark) {
    put_string(&trace->heading, "unify ");
    put_word_name(trace, &trace->heading, word);
    put_format(&trace->heading, " : %s, %s%s", format_term(trace, first),
               format_term(trace, second), remark);
    const unifier_mark mark = unifier_get_mark(&trace->types);
    const bool clash = !unify_unchecked(&trace->types, first, second);
    const bool unified = !clash && unifier_is_finite(&trace->types, mark);
    if (unified) {
        add_binding_lines(trace, mark);
    } else {
        put_string(&trace->heading,
                   clash ? " fails: the types clash" : " fails: a type would contain itself");
    }
    if (!unified || trace->lines.count) {
        emit_step(trace, example, nullptr, unified);
    }
    trace->heading.length = 0;
    return unified;
}

static bool unify_blocks(tracer *trace) {
    for (uint32_t index = 0; index < trace->tokens.count; index++) {
        const typed_word occurrence = trace->tokens.items[trace->token_order[index]];
        const token_source origin = trace->sources.items[trace->token_order[index]];
        if (origin.block == RC_NONE) {
            continue;
        }
        term *const first = &trace->block_terms[origin.block];
        if (*first == RC_NONE) {
            *first = occurrence.type;
        } else if (!unify_types(trace, origin.example, occurrence.word, *first, occurrence.type,
                                "")) {
            return false;
        }
    }
    return true;
}

/* Unifies each block with its entry. Without a known lexicon this binds nothing, unless the
 * hypothesis is less general than the derivations require. */
static bool unify_entries(tracer *trace) {
    for (uint32_t block = 0; block < trace->entries.count; block++) {
        const typed_word entry = trace->entries.items[block];
        if (trace->block_terms[block] != RC_NONE &&
            !unify_types(trace, nullptr, entry.word, trace->block_terms[block], entry.type,
                         " (lexicon entry)")) {
            return false;
        }
    }
    return true;
}

static void add_example(tracer *trace, const rc_expression *example, rc_expression structure) {
    append_general_form(&trace->types, &structure, &trace->tokens);
    PUSH(trace->pool, trace->examples, (traced_example){example, structure, trace->tokens.count});
}

/* Takes each example's f-structure and blocks from its derivation in `hypothesis`. */
static void add_derivations(tracer *trace, const rc_sample *sample, const rc_grammar *hypothesis) {
    deriver *const parser = deriver_new(trace->context, hypothesis);
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (example->negative) {
            continue;
        }
        if (!derive_expression(parser, example)) {
            raise_error(trace->context, RC_BAD_ARGUMENT,
                        "the hypothesis does not generate the example on line %llu",
                        (unsigned long long)example->line);
        }
        const uint32_t length = parser->nodes.count;
        rc_node *const nodes = ALLOCATE(trace->pool, rc_node, length);
        for (uint32_t position = 0; position < length; position++) {
            const derived_node node = parser->nodes.items[length - 1 - position];
            nodes[position] = (rc_node){node.symbol, node.type == RC_NONE ? 2 : 0};
            if (node.type != RC_NONE) {
                PUSH(trace->pool, trace->sources, (token_source){example, node.entry});
            }
        }
        add_example(trace, example, (rc_expression){nodes, .length = length});
    }
}

/* Takes the examples that are f-structures. A word has a block if it may have only one type. */
static void add_structures(tracer *trace, const rc_sample *sample, const rc_class *grammars) {
    const uint32_t *const limits = class_get_type_limits(trace->pool, grammars);
    uint32_t *const known_blocks =
        pool_allocate_none(trace->pool, rc_count_symbols(trace->context));
    for (uint32_t block = 0; block < trace->entries.count; block++) {
        known_blocks[trace->entries.items[block].word] = block;
    }
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const example = &sample->examples[index];
        if (!example->negative && is_f_structure(example)) {
            add_example(trace, example, *example);
        }
        while (trace->sources.count < trace->tokens.count) {
            const rc_symbol word = trace->tokens.items[trace->sources.count].word;
            const uint32_t block =
                known_blocks[word] == RC_NONE ? trace->entries.count + word : known_blocks[word];
            PUSH(trace->pool, trace->sources,
                 (token_source){example, limits[word] == 1 ? block : RC_NONE});
        }
    }
}

/* Words come in the order of their first tokens. */
static void group_tokens(tracer *trace) {
    uint32_t *const first_tokens =
        pool_allocate_none(trace->pool, rc_count_symbols(trace->context));
    const uint32_t count = trace->tokens.count;
    key_value *const items = ALLOCATE(trace->pool, key_value, count);
    for (uint32_t index = 0; index < count; index++) {
        uint32_t *const first = &first_tokens[trace->tokens.items[index].word];
        *first = *first == RC_NONE ? index : *first;
        items[index] = (key_value){*first, index};
    }
    trace->token_order = group_by_key(trace->pool, items, count, count).values;
}

/* After the forced unifications have succeeded: why there is no hypothesis nevertheless. */
static void emit_failure(tracer *trace, const rc_sample *sample, const rc_class *grammars) {
    const rc_grammar *const grammar =
        unifier_build_grammar(&trace->types, trace->tokens.items, trace->tokens.count);
    deriver *const parser = deriver_new(trace->context, grammar);
    for (size_t index = 0; index < sample->count; index++) {
        if (sample->examples[index].negative && deriver_accepts(parser, &sample->examples[index])) {
            put_string(&trace->heading, "these types generate this negative example");
            emit_step(trace, &sample->examples[index], nullptr, false);
            return;
        }
    }
    put_string(&trace->heading, class_allows_order(trace->context, grammars, grammar)
                                    ? "every choice of further structures and unifications fails"
                                    : "these types exceed the limit on the order");
    emit_step(trace, nullptr, nullptr, false);
}

void trace_unification(rc_context *context, const rc_sample *sample, const rc_class *grammars,
                       const rc_grammar *hypothesis, rc_trace_visitor *visit, void *user) {
    SCOPE(context);
    memory_pool *const pool = get_scratch(context);
    tracer trace = {context, pool, visit, user, .types = unifier_new(pool)};
    const rc_grammar *const given = hypothesis ? hypothesis : grammars->known;
    const term *const terms = given ? import_grammar_terms(&trace.types, given) : nullptr;
    for (uint32_t index = 0; given && index < given->entry_count; index++) {
        PUSH(pool, trace.entries,
             (typed_word){given->entries[index].word, terms[given->entries[index].type]});
    }
    if (hypothesis) {
        add_derivations(&trace, sample, hypothesis);
    } else {
        add_structures(&trace, sample, grammars);
    }
    trace.block_terms = pool_allocate_none(pool, trace.entries.count + rc_count_symbols(context));
    group_tokens(&trace);
    name_variables(&trace);
    begin_step(&trace);
    emit_general_form(&trace);
    if (!unify_blocks(&trace) || !unify_entries(&trace)) {
        return;
    }
    if (hypothesis) {
        emit_grammar(&trace, "result", trace.entries);
    } else {
        emit_failure(&trace, sample, grammars);
    }
}
