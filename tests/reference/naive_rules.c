/* Enumerates all derivations and all partitions of their rules by backtracking. A rule is a string
 * such as aB[C]d>EF, in which capitals other than S are variables. */
#include "reference/naive_rules.h"

#include "base/call.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

constexpr int MAX_WORDS = 9;
constexpr int MAX_RULES = 8;
constexpr int RULE_SIZE = 16;
constexpr int TEXT_SIZE = MAX_RULES * RULE_SIZE;

typedef struct rules {
    int count;
    char text[MAX_RULES][RULE_SIZE];
} rules;

/* A partial derivation. */
typedef struct state {
    rules blocks; /* of the partition so far, each unified */
    size_t example;
    char form[MAX_WORDS + 1];
    uint8_t bounds[MAX_WORDS + 1]; /* symbol i covers the words from bounds[i] to bounds[i + 1] */
    char fresh;
} state;

typedef struct task {
    const rc_sample *sample;
    rc_rule_class grammars;
    bool parsing; /* the rules are fixed, and one example is to be derived */
    bool stops_at_first;
    bool done;
    interner members;
} task;

static void substitute_symbol(char *text, size_t size, char from, char to) {
    for (size_t index = 0; index < size; index++) {
        text[index] = (char)(text[index] == from ? to : text[index]);
    }
}

static bool unify_rule(state *current, char *rule, int block) {
    const char *const other = current->blocks.text[block];
    for (int index = 0; rule[index] || other[index]; index++) {
        if (rule[index] == other[index]) {
            continue;
        }
        if (!isupper(rule[index]) || !isupper(other[index])) {
            return false;
        }
        const char from = (char)(rule[index] == 'S' ? other[index] : rule[index]);
        const char to = (char)(rule[index] == 'S' ? 'S' : other[index]);
        substitute_symbol((char *)current->blocks.text, sizeof current->blocks.text, from, to);
        substitute_symbol(current->form, sizeof current->form, from, to);
        substitute_symbol(rule, RULE_SIZE, from, to);
    }
    return true;
}

static int compare_rules(const void *first, const void *second) {
    return strcmp(first, second);
}

// NOLINTBEGIN(misc-no-recursion): the definitions are recursive, and the inputs are tiny

/* Tries each way to rename the variables as digits. */
static void find_min_text(rules grammar, char digit, char *min_text) {
    bool renamed = false;
    for (int variable = 'A'; variable < 'S'; variable++) {
        if (memchr(grammar.text, variable, sizeof grammar.text)) {
            rules next = grammar;
            substitute_symbol((char *)next.text, sizeof next.text, (char)variable, digit);
            find_min_text(next, (char)(digit + 1), min_text);
            renamed = true;
        }
    }
    if (renamed) {
        return;
    }
    char text[TEXT_SIZE] = "";
    qsort(grammar.text, (size_t)grammar.count, RULE_SIZE, compare_rules);
    for (int index = 0, length = 0; index < grammar.count; index++) {
        if (!index || strcmp(grammar.text[index], grammar.text[index - 1]) != 0) {
            length +=
                snprintf(text + length, (size_t)(TEXT_SIZE - length), "%s ", grammar.text[index]);
        }
    }
    if (!*min_text || strcmp(text, min_text) < 0) {
        memcpy(min_text, text, TEXT_SIZE);
    }
}

static bool crosses_bracket(const rc_expression *example, int first, int end) {
    int starts[MAX_WORDS] = {};
    int depth = 0;
    int words = 0;
    for (uint32_t index = 0; index < example->length; index++) {
        const int parts = (int)example->nodes[index].parts;
        depth -= parts;
        starts[depth] = parts ? starts[depth] : words++;
        const int start = starts[depth++];
        if ((start < first && first < words && words < end) ||
            (first < start && start < end && end < words)) {
            return true;
        }
    }
    return false;
}

static char get_word(const rc_expression *example, int position) {
    const rc_node *node = example->nodes;
    while (node->parts || position-- > 0) {
        node++;
    }
    return *rc_symbol_get_name(context, node->symbol);
}

static void extend_derivation(task *job, const state *current);

static state start_derivation(const task *job, state current, size_t example) {
    memset(current.form, 0, sizeof current.form);
    current.example = example;
    current.form[0] = 'S';
    current.bounds[1] = (uint8_t)rc_expression_count_words(&job->sample->examples[example]);
    return current;
}

static void derive_next_example(task *job, const state *current, size_t example) {
    const rc_sample *const sample = job->sample;
    while (example < sample->count && sample->examples[example].negative) {
        example++;
    }
    if (example < sample->count) {
        const state start = start_derivation(job, *current, example);
        extend_derivation(job, &start);
        return;
    }
    for (example = 0; example < sample->count; example++) {
        task parse = {sample, job->grammars, .parsing = true};
        const state start = start_derivation(job, *current, example);
        if (sample->examples[example].negative && (extend_derivation(&parse, &start), parse.done)) {
            return;
        }
    }
    char text[TEXT_SIZE] = "";
    find_min_text(current->blocks, '0', text);
    intern_bytes(&job->members, text, strlen(text));
    job->done = job->stops_at_first;
}

/* The step has been made in `after`. Its rule goes into each block in turn, and into a new one. */
static void assign_rule_to_blocks(task *job, const state *after, const char *rule) {
    for (int block = 0; block <= after->blocks.count && block < (int)job->grammars.rules; block++) {
        state next = *after;
        char copy[RULE_SIZE];
        memcpy(copy, rule, RULE_SIZE);
        if (block == next.blocks.count) {
            memcpy(next.blocks.text[next.blocks.count++], rule, RULE_SIZE);
        }
        if (unify_rule(&next, copy, block)) {
            extend_derivation(job, &next);
        }
    }
}

static void try_contexts(task *job, const state *current, int position, int middle,
                         const char *body) {
    state after = *current;
    const int length = (int)strlen(current->form);
    if (body[1]) {
        memmove(after.form + position + 1, after.form + position, (size_t)(length - position));
        memmove(after.bounds + position + 1, after.bounds + position,
                (size_t)(length + 1 - position));
        after.bounds[position + 1] = (uint8_t)middle;
        after.fresh += 2;
    }
    memcpy(after.form + position, body, body[1] ? 2 : 1);
    const uint32_t max_width = job->grammars.sensitive ? job->grammars.max_context : 0;
    for (int left = 0; left <= position && (uint32_t)left <= max_width; left++) {
        for (int right = 0; position + right < length && (uint32_t)right <= max_width; right++) {
            char rule[2 * RULE_SIZE] = "";
            snprintf(rule, sizeof rule, "%.*s[%c]%.*s>%s", left, current->form + position - left,
                     current->form[position], right, current->form + position + 1, body);
            if (!job->parsing) {
                assign_rule_to_blocks(job, &after, rule);
            }
            for (int index = 0; job->parsing && index < current->blocks.count; index++) {
                if (strcmp(rule, current->blocks.text[index]) == 0) {
                    extend_derivation(job, &after);
                }
            }
        }
    }
}

static void try_split(task *job, const state *current, int position, int middle) {
    if (!job->parsing) {
        try_contexts(job, current, position, middle,
                     (char[]){current->fresh, (char)(current->fresh + 1), 0});
    }
    for (int index = 0; job->parsing && index < current->blocks.count; index++) {
        const char *const body = strchr(current->blocks.text[index], '>') + 1;
        if (body[1]) {
            try_contexts(job, current, position, middle, body);
        }
    }
}

/* Without contexts the order of steps changes nothing, so only the leftmost derivation is tried. */
static void extend_derivation(task *job, const state *current) {
    const rc_expression *const example = &job->sample->examples[current->example];
    bool finished = true;
    for (int position = 0;
         current->form[position] && !job->done && (finished || job->grammars.sensitive);
         position++) {
        const int first = current->bounds[position];
        const int end = current->bounds[position + 1];
        finished &= !isupper(current->form[position]);
        if (isupper(current->form[position]) && end == first + 1) {
            try_contexts(job, current, position, end, (char[]){get_word(example, first), 0});
        }
        for (int middle = first + 1; middle < end; middle++) {
            if (!crosses_bracket(example, first, middle) &&
                !crosses_bracket(example, middle, end)) {
                try_split(job, current, position, middle);
            }
        }
    }
    if (job->parsing) {
        job->done |= finished;
    } else if (finished && !job->done) {
        derive_next_example(job, current, current->example + 1);
    }
}

// NOLINTEND(misc-no-recursion)

static interner list_members(const rc_sample *sample, rc_rule_class grammars, bool stops_at_first) {
    task job = {sample, grammars, .stops_at_first = stops_at_first,
                .members.pool = get_scratch(context)};
    derive_next_example(&job, &(state){.fresh = 'A'}, 0);
    return job.members;
}

interner naive_rule_out(const rc_sample *sample, rc_rule_class grammars) {
    return list_members(sample, grammars, false);
}

rc_region naive_classify_rule_query(const rc_sample *sample, rc_rule_class grammars,
                                    rc_expression query) {
    rc_expression *const examples =
        ALLOCATE(get_scratch(context), rc_expression, sample->count + 1);
    memcpy(examples, sample->examples, sample->count * sizeof *examples);
    const rc_sample extended = {examples, sample->count + 1};
    examples[sample->count] = query;
    examples[sample->count].negative = true;
    if (!list_members(&extended, grammars, true).keys.count) {
        return RC_CERTAIN;
    }
    examples[sample->count].negative = false;
    return list_members(&extended, grammars, true).keys.count ? RC_POSSIBLE : RC_IMPOSSIBLE;
}

static char *put_symbols(char *out, const rc_cfg *grammar, uint32_t first, uint32_t count) {
    for (const rc_cfg_symbol *next = grammar->bodies + first; count > 0; count--, next++) {
        *out++ =
            *(next->terminal ? rc_symbol_get_name(context, next->id) : grammar->names[next->id]);
    }
    return out;
}

const char *naive_rule_text(const rc_language *language) {
    const rc_csg *const sensitive = rc_language_get_csg(language);
    const rc_cfg *const skeleton = sensitive ? sensitive->skeleton : rc_language_get_cfg(language);
    rules grammar = {.count = (int)skeleton->production_count};
    for (int index = 0; index < grammar.count; index++) {
        const rc_production rule = skeleton->productions[index];
        const rc_widths widths = sensitive ? sensitive->widths[index] : (rc_widths){0, 0};
        char *out =
            put_symbols(grammar.text[index], skeleton, rule.first - widths.left, widths.left);
        *out++ = '[';
        *out++ = *skeleton->names[rule.head];
        *out++ = ']';
        out = put_symbols(out, skeleton, rule.first + rule.length, widths.right);
        *out++ = '>';
        put_symbols(out, skeleton, rule.first, rule.length);
    }
    char *const text = ALLOCATE(get_scratch(context), char, TEXT_SIZE);
    find_min_text(grammar, '0', text);
    return text;
}
