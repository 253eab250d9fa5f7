/* A language stores its source (a grammar, a sample or an automaton), its level and its
 * alphabet, and caches its automata. */
#include "grammar/language.h"

#include "automata/automata.h"
#include "automata/builder.h"
#include "base/call.h"
#include "grammar/cfg/binary.h"
#include "grammar/cfg/cfg.h"
#include "grammar/completions.h"
#include "grammar/finite.h"
#include "grammar/grammar.h"

struct rc_language {
    rc_level level;
    bool structural;
    const rc_grammar *grammar;
    const rc_cfg *cfg;
    const rc_csg *csg;
    const rc_sample *sample;
    const rc_automaton *given_automaton;
    rc_level finest_level;     /* of a sample */
    const rc_symbol *alphabet; /* NULL unless it was set */
    uint32_t symbol_count;
    const rc_automaton *automaton;  /* before any projection; made on first use */
    const rc_automaton *projection; /* likewise, of an f-language */
    const rc_automaton *binary;     /* likewise, for the strings of a context-free grammar */
    const rc_automaton *completions[RC_LEVEL_STRING]; /* likewise, of a sample with open lines */
};

static rc_language *language_new(rc_context *context, rc_language parts) {
    rc_language *const language = NEW_OBJECT(context, rc_language);
    *language = parts;
    return language;
}

rc_language *language_of_grammar(rc_context *context, const rc_grammar *grammar) {
    return language_new(context, (rc_language){RC_LEVEL_F, true, .grammar = grammar});
}

static bool has_short_bodies(const rc_cfg *grammar) {
    for (uint32_t index = 0; index < grammar->production_count; index++) {
        if (grammar->productions[index].length > 2) {
            return false;
        }
    }
    return true;
}

rc_language *language_of_cfg(rc_context *context, const rc_cfg *grammar) {
    return language_new(context,
                        (rc_language){RC_LEVEL_P, has_short_bodies(grammar), .cfg = grammar});
}

rc_language *language_of_csg(rc_context *context, const rc_csg *grammar) {
    for (uint32_t index = 0; index < grammar->skeleton->production_count; index++) {
        if (!grammar->skeleton->productions[index].length) {
            raise_error(context, RC_BAD_ARGUMENT,
                        "a context-sensitive rule cannot have an empty body");
        }
    }
    const rc_language parts = {RC_LEVEL_P, has_short_bodies(grammar->skeleton), .csg = grammar};
    return language_new(context, parts);
}

rc_language *language_of_automaton(rc_context *context, const rc_automaton *automaton) {
    rc_language parts = {.level = RC_LEVEL_F, .structural = true, .given_automaton = automaton};
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule *const rule = &automaton->rules[index];
        parts.structural &= rule->arity == 0 || rule->symbol <= RC_PHRASE;
        parts.level = is_phrase_symbol(context, rule->symbol) ? RC_LEVEL_P : parts.level;
    }
    return language_new(context, parts);
}

/* The finest level at which `line` has information. A single word has none, nor has one bracket
 * around three or more words. */
static rc_level find_shown_level(const rc_expression *line) {
    rc_level level = RC_LEVEL_STRING;
    for (uint32_t index = 0; index < line->length; index++) {
        const rc_node node = line->nodes[index];
        if (node.parts && node.symbol != RC_PHRASE) {
            return RC_LEVEL_F;
        }
        if (node.parts && (index + 1 < line->length || (node.parts == 2 && !line->bare))) {
            level = RC_LEVEL_P;
        }
    }
    return level;
}

rc_language *language_of_sample(rc_context *context, const rc_sample *sample) {
    rc_language parts = {
        .level = rc_sample_get_level(sample), .structural = true, .sample = sample};
    parts.finest_level = parts.level;
    for (size_t index = 0; index < sample->count; index++) {
        const rc_expression *const line = &sample->examples[index];
        parts.structural &= !rc_expression_is_term(line);
        if (parts.finest_level != RC_LEVEL_F && !line->negative) {
            const rc_level shown = find_shown_level(line);
            parts.finest_level = shown < parts.finest_level ? shown : parts.finest_level;
        }
    }
    return language_new(context, parts);
}

const rc_grammar *rc_language_get_grammar(const rc_language *language) {
    return language->grammar;
}

const rc_cfg *rc_language_get_cfg(const rc_language *language) {
    return language->cfg;
}

const rc_csg *rc_language_get_csg(const rc_language *language) {
    return language->csg;
}

const rc_cfg *language_get_productions(const rc_language *language) {
    return language->csg ? language->csg->skeleton : language->cfg;
}

const rc_sample *rc_language_get_sample(const rc_language *language) {
    return language->sample;
}

rc_level rc_language_get_level(const rc_language *language) {
    return language->level;
}

rc_level rc_language_get_finest_level(const rc_language *language) {
    return language->sample ? language->finest_level : language->level;
}

bool has_open_lines(const rc_language *language, rc_level level) {
    return language && language->sample && language->finest_level <= level &&
           level < language->level;
}

void coarsen_language(rc_language *language, rc_level level) {
    language->level = level > language->level ? level : language->level;
    language->finest_level = level > language->finest_level ? level : language->finest_level;
}

void set_alphabet(rc_language *language, const rc_symbol *symbols, uint32_t count) {
    language->alphabet = pool_copy(get_pool(language), symbols, count, sizeof *symbols);
    language->symbol_count = count;
    language->automaton = language->projection = language->binary = nullptr;
}

bool has_stated_alphabet(const rc_language *language) {
    return language->alphabet != nullptr;
}

void append_alphabet(memory_pool *pool, id_array *symbols, const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        PUSH(pool, *symbols, automaton->alphabet[index]);
    }
}

rc_automaton *replace_alphabet(rc_context *context, const rc_automaton *automaton,
                               const rc_symbol *symbols, uint32_t count) {
    rc_automaton *const copy = NEW_OBJECT(context, rc_automaton);
    *copy = *automaton;
    collect_alphabet(copy, symbols, count);
    return copy;
}

rc_language *language_derive(rc_context *context, rc_language *source, rc_level level,
                             const rc_language *contents) {
    SCOPE(context);
    rc_language *const derived = language_new(context, *contents);
    coarsen_language(derived, level > source->level ? level : source->level);
    if (source != contents) {
        const rc_automaton *const automaton = language_get_automaton(source, derived->level);
        set_alphabet(derived, automaton->alphabet, automaton->symbol_count);
    }
    return keep_result(context, derived);
}

bool language_is_structural(const rc_language *language) {
    return language->structural;
}

static const rc_automaton *adopt_automaton(const rc_language *language,
                                           const rc_automaton *automaton) {
    pool_adopt(get_pool(language), automaton);
    return automaton;
}

static const rc_automaton *apply_alphabet(rc_context *context, const rc_language *language,
                                          const rc_automaton *automaton) {
    if (!language->alphabet) {
        return automaton;
    }
    return adopt_automaton(
        language, replace_alphabet(context, automaton, language->alphabet, language->symbol_count));
}

/* A sample's alphabet has all the brackets of the level, even if no example uses one of them. */
static const rc_automaton *adopt_with_brackets(rc_context *context, const rc_language *language,
                                               const rc_automaton *automaton, rc_level level) {
    adopt_automaton(language, automaton);
    if (!language->structural) {
        return automaton;
    }
    id_array symbols = {};
    append_alphabet(get_scratch(context), &symbols, automaton);
    PUSH(get_scratch(context), symbols, level == RC_LEVEL_F ? RC_FORWARD : RC_PHRASE);
    PUSH(get_scratch(context), symbols, level == RC_LEVEL_F ? RC_BACKWARD : RC_PHRASE);
    return adopt_automaton(language,
                           replace_alphabet(context, automaton, symbols.items, symbols.count));
}

static const rc_automaton *compile_language(rc_context *context, const rc_language *language) {
    if (language->sample) {
        return adopt_with_brackets(
            context, language, build_sample_automaton(context, language->sample), language->level);
    }
    if (language->grammar) {
        return adopt_automaton(language, grammar_to_automaton(context, language->grammar));
    }
    return language->cfg ? adopt_automaton(language, cfg_to_automaton(context, language->cfg))
                         : language->given_automaton;
}

/* An automaton from a file can mix brackets with and without indices. */
static bool has_indices(const rc_automaton *automaton) {
    for (uint32_t index = 0; index < automaton->symbol_count; index++) {
        if (automaton->alphabet[index] == RC_FORWARD || automaton->alphabet[index] == RC_BACKWARD) {
            return true;
        }
    }
    return false;
}

/* Unlike the p-language's automaton, it is never exponential in the grammar. */
static const rc_automaton *get_string_automaton(rc_context *context, rc_language *language) {
    if (!language->binary) {
        rc_automaton *const automaton = build_binary_automaton(
            context, parse_table_of_cfg(context, language->cfg), language->cfg->names);
        language->binary = apply_alphabet(context, language, adopt_automaton(language, automaton));
    }
    return language->binary;
}

void require_level(const rc_language *language, rc_level level) {
    if (level < rc_language_get_finest_level(language)) {
        raise_error(get_context(language), RC_UNSUPPORTED, "a language of %s has no %s",
                    rc_language_get_finest_level(language) == RC_LEVEL_P ? "p-structures"
                                                                         : "strings",
                    level == RC_LEVEL_F ? "f-structures" : "p-structures");
    }
}

const rc_automaton *language_get_automaton(rc_language *language, rc_level level) {
    rc_context *const context = get_context(language);
    SCOPE(context);
    if (language->csg) {
        raise_error(
            context, RC_UNSUPPORTED,
            "this needs a tree automaton, and a context-sensitive grammar has none: even its "
            "emptiness is undecidable. `member`, `parse`, `generate` and `count` work on it");
    }
    require_level(language, level);
    if (level < language->level) {
        raise_error(
            context, RC_UNSUPPORTED,
            "this needs all lines of the sample at one level, and some are coarser than level "
            "%s; level %s drops what is finer from the others",
            level == RC_LEVEL_F ? "f" : "p", language->level == RC_LEVEL_P ? "p" : "string");
    }
    if (language->cfg && level == RC_LEVEL_STRING) {
        return get_string_automaton(context, language);
    }
    if (!language->automaton) {
        language->automaton =
            apply_alphabet(context, language, compile_language(context, language));
    }
    if (level == RC_LEVEL_F || !has_indices(language->automaton)) {
        return language->automaton;
    }
    if (!language->projection) {
        language->projection =
            adopt_automaton(language, automaton_project(context, language->automaton));
    }
    return language->projection;
}

uint32_t find_max_phrase_arity(rc_context *context, const rc_automaton *automaton) {
    uint32_t max_arity = 2;
    for (uint32_t index = 0; index < automaton->rule_count; index++) {
        const rc_rule rule = automaton->rules[index];
        if (rule.arity > max_arity && is_phrase_symbol(context, rule.symbol)) {
            max_arity = rule.arity;
        }
    }
    return max_arity;
}

const rc_automaton *get_matching_automaton(rc_language *language, rc_level level,
                                           uint32_t max_arity) {
    if (!has_open_lines(language, level)) {
        return language_get_automaton(language, level);
    }
    rc_context *const context = get_context(language);
    if (max_arity == 2 && language->completions[level]) {
        return language->completions[level];
    }
    const rc_automaton *const automaton = adopt_with_brackets(
        context, language, build_completion_automaton(context, language->sample, level, max_arity),
        level);
    if (max_arity == 2) {
        language->completions[level] = automaton;
    }
    return automaton;
}

bool language_has_empty_string(rc_language *language) {
    rc_context *const context = get_context(language);
    SCOPE(context);
    return language->cfg &&
           can_be_empty(parse_table_of_cfg(context, language->cfg), language->cfg->start);
}
