/* rc_learn_from_input: feeds the examples to the rigid learner in one pass, and loads the whole
 * sample only if the class needs a search with k above 1. */
#include "api/entry_point.h"
#include "api/learning.h"
#include "formats/reader.h"
#include "learn/core/space.h"
#include "learn/learn.h"
#include "learn/rigid/learner.h"

#include <sys/stat.h>

/* An object. */
typedef struct example_stream {
    /* Its stored examples have the same rigid hypotheses as the whole sample. */
    rigid_learner *learner;
    bool has_negative;
    bool has_partial; /* a positive example that is not an f-structure */
    archive all_examples;
} example_stream;

static example_stream *read_stream(rc_context *context, const rc_input *input, bool archives) {
    example_stream *const stream = NEW_OBJECT(context, example_stream);
    stream->all_examples.packed.pool = get_pool(stream);
    stream->learner = rigid_new(context);
    pool_adopt(get_pool(stream), stream->learner);
    rc_reader *const reader = reader_open(context, input);
    for (const rc_expression *example; (example = reader_next(reader));) {
        if (is_rigid_input(example)) {
            rigid_add_structure(stream->learner, example);
        } else {
            archive_add(&stream->learner->kept, example);
            stream->has_negative |= example->negative;
            stream->has_partial |= !example->negative;
        }
        if (archives) {
            archive_add(&stream->all_examples, example);
            archive_spill(&stream->all_examples);
        }
    }
    rc_free(reader);
    return stream;
}

/* Takes `sample`, which is an object, and keeps it only for the lines of a conflict. */
static rc_learned *learn_from_sample(rc_context *context, const rc_sample *sample,
                                     const rc_class *grammars, const rc_learn_options *options) {
    rc_learned *const learned = learn_in_class(context, sample, grammars, options);
    rc_free(learned->space);
    learned->space = nullptr;
    if (learned->conflict) {
        pool_adopt(get_pool(learned), sample);
        rc_conflict *const conflict =
            pool_copy(get_pool(learned), learned->conflict, 1, sizeof *conflict);
        conflict->examples = nullptr;
        conflict->example_count = 0;
        learned->conflict = conflict;
    } else {
        rc_free(sample);
    }
    return learned;
}

/* The result for k = 1. If the class leaves k open, it is nullptr unless RG(D) is a hypothesis. */
static rc_learned *learn_rigid(rc_context *context, const example_stream *stream, rc_class grammars,
                               const rc_learn_options *options) {
    const bool is_k_open = !grammars.k;
    const rc_grammar *const grammar =
        stream->has_partial ? nullptr : rigid_get_grammar(stream->learner);
    if (!grammar && is_k_open) {
        return nullptr;
    }
    const rc_rigid_conflict *const rigid = grammar ? nullptr : rigid_explain(stream->learner);
    if (!rigid && (!grammar || stream->has_negative || grammars.limits_order)) {
        grammars.k = 1;
        rc_learned *const learned = learn_from_sample(
            context, archive_build_sample(&stream->learner->kept), &grammars, options);
        return learned->grammar || !is_k_open ? learned : nullptr;
    }
    rc_learned *const learned = NEW_OBJECT(context, rc_learned);
    memory_pool *const pool = get_pool(learned);
    *learned = (rc_learned){.grammar = grammar, .k = 1, .min_k = 1};
    if (grammar) {
        learned->hypothesis = wrap_grammar_as_hypothesis(context, grammar);
        pool_adopt(pool, learned->hypothesis);
    } else {
        const rc_conflict conflict = {.lines = rigid->lines, .rigid = rigid};
        learned->conflict = pool_copy(pool, &conflict, 1, sizeof conflict);
        pool_adopt(pool, rigid);
    }
    return learned;
}

static bool is_rereadable(const rc_input *input) {
    struct stat file;
    return input->text || (input->path && strcmp(input->path, "-") != 0 &&
                           stat(input->path, &file) == 0 && S_ISREG(file.st_mode));
}

static bool is_typed_input(const rc_input *input) {
    return input->format ? input->format == RC_FORMAT_TYPED
                         : input->path && rc_format_of_path(input->path) == RC_FORMAT_TYPED;
}

static rc_learned *learn_from_input(rc_context *context, const rc_input *input,
                                    const rc_class *grammars, const rc_learn_options *options) {
    SCOPE(context);
    rc_input remaining = *input;
    const rc_sample *sample = nullptr;
    if (grammars->k <= 1 && has_uniform_bound(grammars) && !is_typed_input(input) &&
        (!options || options->method == RC_SEARCH)) {
        const bool archives = !grammars->k && !is_rereadable(input);
        const example_stream *const stream = read_stream(context, input, archives);
        rc_learned *const learned = learn_rigid(context, stream, *grammars, options);
        if (learned) {
            return keep_result(context, learned);
        }
        sample = archives ? archive_build_sample(&stream->all_examples) : nullptr;
        rc_free(stream);
        remaining.notice = nullptr; /* the first pass has reported what the reader skips */
    }
    sample = sample ? sample : sample_read(context, &remaining);
    return keep_result(context, learn_from_sample(context, sample, grammars, options));
}

FUNCTION(rc_learn_from_input, learn_from_input, rc_learned *, rc_context *, const rc_input *,
         const rc_class *, const rc_learn_options *)
