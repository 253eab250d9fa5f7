/* rc_language_describe: decides which properties a language has, and computes the requested ones.
 */
#include "api/languages.h"
#include "automata/automata.h"
#include "automata/enumeration/extent.h"
#include "base/call.h"
#include "grammar/grammar.h"
#include "grammar/language.h"

static unsigned get_defined_properties(const rc_language *language, rc_level level) {
    unsigned properties = RC_PROPERTY_EMPTY_STRING;
    if (rc_language_get_csg(language)) {
        return properties; /* even emptiness is undecidable */
    }
    if (rc_language_get_grammar(language)) {
        properties |= RC_PROPERTY_LEXICON | RC_PROPERTY_USELESS_ENTRIES;
    } else if (!rc_language_get_cfg(language) && !rc_language_get_sample(language)) {
        properties |= RC_PROPERTY_USELESS_STATES;
    }
    if (level != RC_LEVEL_STRING) {
        properties |= RC_PROPERTY_DEGREE | RC_PROPERTY_CATEGORIAL | RC_PROPERTY_INDEX;
    }
    if (level == RC_LEVEL_F && language_is_structural(language)) {
        properties |= RC_PROPERTY_FUNCTOR_DEGREE;
    }
    return properties | RC_PROPERTY_EXTENT;
}

/* The properties of the grammar or automaton as it was given, which do not depend on a level. */
static void describe_form(rc_context *context, rc_language *language, rc_description *result) {
    const rc_grammar *const grammar = rc_language_get_grammar(language);
    result->structural = language_is_structural(language);
    result->has_empty_string =
        result->properties & RC_PROPERTY_EMPTY_STRING && language_has_empty_string(language);
    if (result->properties & RC_PROPERTY_LEXICON) {
        for (uint32_t index = 0; index < grammar->entry_count; index++) {
            result->lexicon.word_count +=
                !index || grammar->entries[index].word != grammar->entries[index - 1].word;
        }
        result->lexicon.valence = grammar_get_valence(grammar);
        result->lexicon.order = grammar_compute_order(context, grammar);
    }
    if (result->properties & RC_PROPERTY_USELESS_ENTRIES) {
        result->useless_entries = grammar_find_useless(context, grammar);
    }
    if (result->properties & RC_PROPERTY_USELESS_STATES) {
        const rc_automaton *const automaton =
            language_get_automaton(language, rc_language_get_level(language));
        const rc_automaton *const trimmed = automaton_trim(context, automaton);
        result->useless_state_count = automaton->state_count - trimmed->state_count;
        result->useless_rule_count = automaton->rule_count - trimmed->rule_count;
    }
}

rc_description language_describe(rc_context *context, rc_language *language, rc_level level,
                                 unsigned properties) {
    SCOPE(context);
    properties &= get_defined_properties(language, level);
    rc_description result = {.properties = properties};
    describe_form(context, language, &result);
    const rc_automaton *const automaton =
        properties >= RC_PROPERTY_EXTENT ? language_get_automaton(language, level) : nullptr;
    if (properties & RC_PROPERTY_EXTENT) {
        result.extent = automaton_compute_extent(context, automaton, level);
    }
    if (properties & RC_PROPERTY_DEGREE) {
        result.degree = automaton_compute_degree(context, automaton, RC_DEGREE);
    }
    if (properties & RC_PROPERTY_FUNCTOR_DEGREE) {
        result.functor_degree = automaton_compute_degree(context, automaton, RC_FUNCTOR_DEGREE);
    }
    result.categorial =
        properties & RC_PROPERTY_CATEGORIAL && automaton_is_categorial(context, automaton);
    if (properties & RC_PROPERTY_INDEX) {
        result.index = automaton_compute_index(context, automaton);
    }
    keep_result(context, result.useless_entries);
    keep_result(context, result.degree.witness);
    keep_result(context, result.functor_degree.witness);
    return result;
}
