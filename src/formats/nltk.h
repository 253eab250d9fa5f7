/* The categories of NLTK's CCG lexicons, and their translation to classical types. */
#ifndef FORMATS_NLTK_H
#define FORMATS_NLTK_H

#include "base/text/source.h"
#include "roughcat/language.h"

/* Equal categories have equal ids, and subcategories have lower ids. */
typedef uint32_t category;

/* `var`. Within one category all its occurrences have one value. */
constexpr uint32_t VARIABLE_CATEGORY = 0;

/* All fields are ids, so that there is no padding and the bytes can be interned. */
typedef struct category_node {
    uint32_t kind;   /* an rc_type_kind */
    uint32_t result; /* for an atom, the symbol of its name with its features */
    category argument;
    uint32_t restrictions; /* the marks after the slash, a byte each */
} category_node;

typedef struct category_info {
    category_node node;
    /* Shared by categories that differ only in features and the directions of slashes. */
    uint32_t skeleton;
    bool has_variable;
} category_info;

/* A lexicon as NLTK has it, with its families written out. */
typedef struct ccg_lexicon {
    memory_pool *pool;
    interner nodes;
    interner skeletons;
    ARRAY(category_info) categories;
    ARRAY(rc_entry) entries; /* their types are categories */
    rc_symbol start;
    id_array stack;
} ccg_lexicon;

ccg_lexicon ccg_lexicon_new(memory_pool *pool);
category intern_category(ccg_lexicon *ccg, category_node node);

static inline category_node get_category_node(const ccg_lexicon *ccg, category id) {
    return ccg->categories.items[id].node;
}

static inline bool is_functor_category(const ccg_lexicon *ccg, category id) {
    const uint32_t kind = get_category_node(ccg, id).kind;
    return kind == RC_TYPE_FORWARD || kind == RC_TYPE_BACKWARD;
}

/* The result of NLTK's application to an `argument` without variables; RC_NONE if it fails. */
category apply_category(ccg_lexicon *ccg, category functor, category argument);

/* A classical grammar with the f-structures that NLTK derives by application. */
rc_grammar *build_classical_grammar(ccg_lexicon *ccg);

#endif
