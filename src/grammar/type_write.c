/* Types as text: nested types in full brackets, and variables named x, y, z, u, v, w, x1... */
#include "grammar/type_write.h"

#include "base/budget.h"
#include "base/call.h"
#include "grammar/lexicon.h"

#include <ctype.h>

static const char VARIABLE_LETTERS[] = "xyzuvw";

constexpr int BYTES_PER_ATOM = 32; /* bounds a truncated type that starts with many brackets */

/* An item of the output stack: a type, or the character `mark` if that is set. */
typedef struct output_item {
    rc_type type;
    char mark;
} output_item;

struct rc_type_writer {
    const rc_grammar *grammar;
    interner names;           /* of the atoms and variables, as they are written */
    uint32_t *name_of;        /* for each type that has one */
    uint64_t *atoms;          /* for each type: its number of atoms */
    ARRAY(output_item) stack; /* a stack */
    buffer out;
    bool result_first;
    bool dotted;
};

const char *find_stray_character(const char *name) {
    static const char *const SLASH_LOOKALIKES[] = {"∖", "⧵", "⧹", "＼", "／",
                                                   "∕", "⁄", "¦", "¥",  "；"};
    const char *stray = nullptr;
    bool has_letter = false;
    bool in_features = false;
    for (const char *cursor = name; *cursor; cursor++) {
        in_features = *cursor == '[' || (in_features && *cursor != ']');
        bool is_stray = strchr(";|{}<>=#", *cursor) ||
                        (*cursor == '.' && (cursor == name || cursor[1] == '\0'));
        for (size_t index = 0;
             get_byte_class(cursor) & CLASS_SPECIAL && index < LENGTH(SLASH_LOOKALIKES); index++) {
            is_stray |= starts_with(cursor, SLASH_LOOKALIKES[index]);
        }
        stray = !stray && is_stray && !in_features ? cursor : stray;
        has_letter |= get_byte_class(cursor) & CLASS_SPECIAL || isalnum((unsigned char)*cursor);
    }
    return has_letter ? stray : nullptr; /* punctuation alone is a category of CCGbank */
}

/* Whether scan_atom reads the name as it stands, features and all. */
static bool is_bare_with_features(const char *name) {
    const size_t stem = strcspn(name, "[");
    const size_t inside = name[stem] ? strcspn(name + stem + 1, "[]\"#\n\r") : 0;
    return name[stem] && stem && *name != '#' && strcmp(name + stem + 1 + inside, "]") == 0 &&
           scan_bare(name, CG_ATOM_STOPS | CLASS_QUOTE).end == name + stem;
}

static void name_atom(rc_type_writer *writer, rc_type type, const char *name) {
    writer->out.length = 0;
    const bool is_suspect = find_stray_character(name);
    if (!is_suspect && is_bare_with_features(name)) {
        put_string(&writer->out, name);
    } else {
        put_word(&writer->out, name, CG_ATOM_STOPS, is_suspect ? name : "#");
    }
    writer->name_of[type] = intern_bytes(&writer->names, writer->out.bytes, writer->out.length);
}

/* Gives the variable the next name that no atom has. */
static void name_variable(rc_type_writer *writer, rc_type type, uint32_t *name_index) {
    const uint32_t letter_count = sizeof VARIABLE_LETTERS - 1;
    const uint32_t new_id = writer->names.keys.count;
    do {
        writer->out.length = 0;
        put_char(&writer->out, VARIABLE_LETTERS[*name_index % letter_count]);
        if (*name_index >= letter_count) {
            put_number(&writer->out, *name_index / letter_count);
        }
        ++*name_index;
    } while (intern_bytes(&writer->names, writer->out.bytes, writer->out.length) != new_id);
    writer->name_of[type] = new_id;
}

rc_type_writer *type_writer_new(rc_context *context, const rc_grammar *grammar) {
    SCOPE(context);
    rc_type_writer *const writer = NEW_OBJECT(context, rc_type_writer);
    writer->grammar = grammar;
    writer->names.pool = writer->out.pool = get_pool(writer);
    writer->name_of = ALLOCATE(get_pool(writer), uint32_t, grammar->type_count);
    writer->atoms = count_type_atoms(get_pool(writer), grammar);
    for (rc_type type = 0; type < grammar->type_count; type++) {
        const rc_type_node node = grammar->types[type];
        if (node.kind == RC_TYPE_ATOM) {
            name_atom(writer, type, rc_symbol_get_name(context, node.name));
        }
    }
    uint32_t name_index = 0;
    for (rc_type type = 0; type < grammar->type_count; type++) {
        if (grammar->types[type].kind == RC_TYPE_VARIABLE) {
            name_variable(writer, type, &name_index);
        }
    }
    return keep_result(context, writer);
}

void write_result_first(rc_type_writer *writer, bool dotted) {
    writer->result_first = true;
    writer->dotted = dotted;
}

void rename_type(rc_type_writer *writer, rc_type atom, const char *name) {
    writer->name_of[atom] = intern_bytes(&writer->names, name, strlen(name));
}

static void push_operand(rc_type_writer *writer, rc_type type) {
    const bool nested = rc_type_is_functor(writer->grammar->types[type]);
    if (nested) {
        PUSH(writer->out.pool, writer->stack, (output_item){.mark = ')'});
    }
    PUSH(writer->out.pool, writer->stack, (output_item){.type = type});
    if (nested) {
        PUSH(writer->out.pool, writer->stack, (output_item){.mark = '('});
    }
}

const char *type_write(rc_type_writer *writer, rc_type type, uint32_t limit) {
    rc_context *const context = pool_get_context(writer->out.pool);
    SCOPE(context);
    if (!limit &&
        writer->atoms[type] > (uint64_t)RC_TYPE_LENGTH_LIMIT + writer->grammar->type_count) {
        raise_error(
            context, RC_TOO_LARGE,
            "a type has more than %d atoms, too many to write; the grammar's automaton shares "
            "their parts, and can be written (RC_FORMAT_TIMBUK)",
            RC_TYPE_LENGTH_LIMIT);
    }
    writer->out.length = 0;
    writer->stack.count = 0;
    PUSH(writer->out.pool, writer->stack, (output_item){.type = type});
    for (uint32_t written = 0; writer->stack.count;) {
        const output_item next = POP(writer->stack);
        const rc_type_node node = writer->grammar->types[next.type];
        const bool too_long = writer->out.length > (size_t)BYTES_PER_ATOM * limit;
        if (limit && (too_long || (!next.mark && written == limit))) {
            put_string(&writer->out, "…");
            break;
        }
        if (next.mark) {
            put_char(&writer->out, next.mark);
        } else if (rc_type_is_functor(node)) {
            const bool forward = node.kind == RC_TYPE_FORWARD;
            const bool result_first = forward || writer->result_first;
            push_operand(writer, result_first ? node.argument : node.result);
            if (!forward && writer->dotted) {
                PUSH(writer->out.pool, writer->stack, (output_item){.mark = '.'});
            }
            PUSH(writer->out.pool, writer->stack, (output_item){.mark = forward ? '/' : '\\'});
            push_operand(writer, result_first ? node.result : node.argument);
        } else {
            const interned_key name = writer->names.keys.items[writer->name_of[next.type]];
            put_bytes(&writer->out, name.bytes, name.length);
            written++;
        }
    }
    budget_add_ticks(context, writer->out.length);
    return buffer_get_string(&writer->out);
}
