/* Binarizes a dependency tree. A head takes its right dependents from the nearest outwards, then
 * its left ones likewise, and last any punctuation that ends its phrase. The nodes come from one
 * traversal, which visits the words in their order exactly when no arcs cross. */
#include "formats/dependencies.h"

/* A task is a node to push: a bracket, or for a word its index and one of these as its parts. */
constexpr int TASK_WORD = 0;
constexpr int TASK_PHRASE = 1;

static void push_task(memory_pool *pool, dependency_tree *tree, uint32_t symbol, uint32_t parts) {
    PUSH(pool, tree->tasks, (rc_node){symbol, parts});
}

static rc_symbol get_functor_symbol(const dependency_tree *tree, uint32_t child) {
    const dependent *const word = &tree->words.items[child];
    return (word->role == ROLE_ARGUMENT) == (word->head < child) ? RC_FORWARD : RC_BACKWARD;
}

/* The tasks are a stack, so a phrase is pushed in reverse. */
static void push_phrase_tasks(memory_pool *pool, dependency_tree *tree, uint32_t head) {
    const dependent *const words = tree->words.items;
    uint32_t child = words[head].last_child;
    for (; child > head && words[child].role == ROLE_PUNCTUATION; child = words[child].sibling) {
        push_task(pool, tree, get_functor_symbol(tree, child), 2);
        push_task(pool, tree, child, TASK_PHRASE);
    }
    for (uint32_t left = child; left; left = words[left].sibling) {
        if (left < head) {
            push_task(pool, tree, RC_PHRASE, 2); /* its index is set below */
        }
    }
    uint32_t left_bracket = tree->tasks.count;
    for (; child > head; child = words[child].sibling) {
        push_task(pool, tree, get_functor_symbol(tree, child), 2);
        push_task(pool, tree, child, TASK_PHRASE);
    }
    push_task(pool, tree, head, TASK_WORD);
    for (; child; child = words[child].sibling) {
        tree->tasks.items[--left_bracket].symbol = get_functor_symbol(tree, child);
        push_task(pool, tree, child, TASK_PHRASE);
    }
}

static void link_dependents(rc_reader *reader, dependency_tree *tree) {
    dependent *const words = tree->words.items;
    for (uint32_t index = 1; index < tree->words.count; index++) {
        if (words[index].head >= tree->words.count) {
            reject_sentence(reader, source_seek(reader->in, words[index].head_offset),
                            "there is no such head: HEAD exceeds the sentence's last ID");
        }
        words[index].sibling = words[words[index].head].last_child;
        words[words[index].head].last_child = index;
    }
}

skip_reason push_structure(rc_reader *reader, dependency_tree *tree) {
    memory_pool *const pool = get_pool(reader);
    dependent *const words = tree->words.items;
    link_dependents(reader, tree);
    tree->tasks.count = 0;
    for (uint32_t root = words[0].last_child; root; root = words[root].sibling) {
        push_task(pool, tree, root, TASK_PHRASE);
    }
    skip_reason reason = tree->tasks.count > 1 ? SKIP_SEVERAL_ROOTS : SKIP_NONE;
    for (uint32_t expected = 1; tree->tasks.count;) {
        const rc_node task = POP(tree->tasks);
        if (task.parts == TASK_PHRASE) {
            push_phrase_tasks(pool, tree, task.symbol);
        } else if (task.parts == TASK_WORD) {
            words[task.symbol].is_visited = true;
            reason = task.symbol != expected++ && reason == SKIP_NONE ? SKIP_CROSSING_ARCS : reason;
            push_node(reader, words[task.symbol].word, 0);
        } else {
            push_node(reader, task.symbol, task.parts);
        }
    }
    for (uint32_t index = 1; index < tree->words.count; index++) {
        if (!words[index].is_visited) {
            reject_sentence(reader, source_seek(reader->in, words[index].head_offset),
                            "the path of heads from this word has a cycle");
        }
    }
    return reason;
}
