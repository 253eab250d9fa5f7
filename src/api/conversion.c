/* rc_language_convert: applies the automaton transformations, then changes the form. */
#include "api/languages.h"
#include "automata/automata.h"
#include "base/call.h"
#include "grammar/cfg/cfg.h"
#include "grammar/grammar.h"
#include "grammar/language.h"
#include "language/operations.h"

static void *adopt_object(memory_pool *pool, void *object) {
    pool_adopt(pool, object);
    return object;
}

/* Here and below, `pool` receives the objects to which the result may point. */
static rc_language *transform_language(memory_pool *pool, rc_language *source,
                                       const rc_conversion *conversion) {
    rc_context *const context = pool_get_context(pool);
    const rc_grammar *const grammar = rc_language_get_grammar(source);
    const bool needs_automaton =
        conversion->form == RC_FORM_AUTOMATON || conversion->reduce || conversion->determinize;
    if (!needs_automaton && !conversion->trim) {
        return source;
    }
    if (!needs_automaton && grammar) {
        return adopt_object(
            pool, language_of_grammar(context, adopt_object(pool, grammar_trim(context, grammar))));
    }
    const rc_automaton *automaton = language_get_automaton(source, conversion->level);
    if (conversion->trim) {
        automaton = adopt_object(pool, automaton_trim(context, automaton));
    }
    if (conversion->reduce) {
        automaton = adopt_object(pool, automaton_reduce(context, automaton));
    }
    if (conversion->determinize) {
        automaton = adopt_object(pool, automaton_determinize(context, automaton));
    }
    return adopt_object(pool, language_of_automaton(context, automaton));
}

static rc_converted change_form(memory_pool *pool, rc_language *language,
                                const rc_conversion *conversion) {
    rc_context *const context = pool_get_context(pool);
    const rc_cfg *const cfg = rc_language_get_cfg(language);
    rc_converted result = {language, RC_SAME_STRUCTURES};
    if (conversion->form == RC_FORM_CONTEXT_FREE && !cfg) {
        rc_cfg *const grammar = cfg_of_automaton(
            context, language_get_automaton(language, rc_language_get_level(language)));
        result.language = adopt_object(pool, language_of_cfg(context, adopt_object(pool, grammar)));
    } else if (conversion->form == RC_FORM_CATEGORIAL && cfg) {
        rc_grammar *const grammar = cfg_to_categorial(context, cfg, &result.equivalence);
        result.language =
            adopt_object(pool, language_of_grammar(context, adopt_object(pool, grammar)));
        coarsen_language(result.language,
                         result.equivalence == RC_SAME_STRUCTURES ? RC_LEVEL_P : RC_LEVEL_STRING);
    } else if (conversion->form == RC_FORM_CATEGORIAL && !rc_language_get_grammar(language)) {
        result.language = adopt_object(
            pool, language_of_result(context, language_get_automaton(language, conversion->level)));
    }
    return result;
}

rc_converted language_convert(rc_context *context, rc_language *source, rc_conversion conversion) {
    SCOPE(context);
    if (conversion.level < rc_language_get_level(source)) {
        conversion.level = rc_language_get_level(source);
    }
    const void *const container = object_new(context, 0);
    memory_pool *const pool = get_pool(container);
    rc_converted result =
        change_form(pool, transform_language(pool, source, &conversion), &conversion);
    result.language = language_derive(context, source, conversion.level, result.language);
    pool_adopt(get_pool(result.language), container);
    keep_result(context, result.language);
    return result;
}
