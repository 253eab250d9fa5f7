/* Classifies dependency relations as core arguments, punctuation or modifiers. A relation of
 * another annotation scheme matches options.core by its own name, or by the name of its equivalent
 * in Universal Dependencies 2. */
#include "formats/dependencies.h"

#include <strings.h>

static const char SEPARATORS[] = ", ";

/* UD 1 and Stanford, and the English and German labels of spaCy, CoNLL-X and CoNLL-2009. Where
 * a copula, an auxiliary or a preposition is the head, its complement is an argument. */
static const struct {
    const char *name;
    const char *aliases;
} EQUIVALENTS[] = {
    {"nsubj", "SBJ sb SB"},
    {"nsubj:pass", "nsubjpass"},
    {"csubj:pass", "csubjpass"},
    {"obj", "dobj pobj OBJ PMOD oa oa2 og OA OA2 OG"},
    {"iobj", "dative DTV da DA"},
    {"ccomp", "pcomp SUB oc OC"},
    {"xcomp", "acomp attr oprd OPRD PRD VC IM pd PD"},
    {"punct", "P PUNC PUNCT"},
};

/* With only these relations a file has no arguments; with any other, they may be unrecognised. */
static const char KNOWN_RELATIONS[] =
    "acl advcl advmod amod appos aux case cc clf compound conj cop det discourse dislocated expl "
    "fixed flat goeswith list mark nmod nummod obl orphan parataxis punct reparandum vocative "
    "auxpass foreign mwe name neg remnant intj npadvmod poss predet prt quantmod NMOD AMOD ADV P";

/* Whether the list has the relation, or the one that it is a subtype of. */
static bool lists_relation(const char *list, const char *relation) {
    for (; *list; list += strspn(list, SEPARATORS)) {
        const size_t length = strcspn(list, SEPARATORS);
        if (length && !strncmp(list, relation, length) &&
            (!relation[length] || relation[length] == ':')) {
            return true;
        }
        list += length;
    }
    return false;
}

static bool matches_relation(const char *list, const char *relation) {
    for (size_t index = 0; index < LENGTH(EQUIVALENTS); index++) {
        if (lists_relation(EQUIVALENTS[index].aliases, relation) &&
            lists_relation(list, EQUIVALENTS[index].name)) {
            return true;
        }
    }
    return lists_relation(list, relation);
}

role classify_relation(relation_table *table, const source *in, token relation) {
    const uint32_t id = intern_bytes(&table->names, relation.start, token_get_length(relation));
    if (id == table->roles.count) {
        const char *const name = table->names.keys.items[id].bytes;
        const role result = matches_relation(in->options.core, name) ? ROLE_ARGUMENT
                            : matches_relation("punct", name)        ? ROLE_PUNCTUATION
                                                                     : ROLE_MODIFIER;
        PUSH(table->names.pool, table->roles, result);
        table->has_argument |= result == ROLE_ARGUMENT;
        table->has_subject |= matches_relation("nsubj csubj", name);
    }
    return table->roles.items[id];
}

static bool has_default_core(const source *in) {
    return strcmp(in->options.core, RC_CORE_RELATIONS) == 0;
}

static bool is_subject_name(const char *name) {
    return !strncasecmp(name, "subj", strlen("subj")) || !strcasecmp(name, "suj");
}

void check_relations(const relation_table *table, const source *in) {
    const bool is_default = has_default_core(in);
    for (uint32_t id = 0; *in->options.core && id < table->names.keys.count; id++) {
        const char *const name = table->names.keys.items[id].bytes;
        if (!table->has_argument && !(is_default && lists_relation(KNOWN_RELATIONS, name))) {
            source_fail(in, nullptr,
                        "no relation of this treebank, such as '%s', is a core argument (%s); "
                        "list its argument relations in `core`",
                        name, in->options.core);
        }
        if (is_default && !table->has_subject && is_subject_name(name)) {
            source_fail(in, nullptr,
                        "the relation '%s' belongs to an unknown annotation scheme; list this "
                        "treebank's argument relations in `core`",
                        name);
        }
    }
}

void report_unused_relations(const relation_table *table, const source *in) {
    const char *list = has_default_core(in) ? "" : in->options.core;
    for (; *list; list += strspn(list, SEPARATORS)) {
        char *const name = pool_copy_string(table->names.pool, list);
        list += strcspn(list, SEPARATORS);
        name[strcspn(name, SEPARATORS)] = '\0';
        bool is_used = !*name;
        for (uint32_t id = 0; id < table->names.keys.count; id++) {
            is_used |= matches_relation(name, table->names.keys.items[id].bytes);
        }
        if (!is_used) {
            source_warn(in, "no word has the relation '%s'", name);
        }
    }
}
