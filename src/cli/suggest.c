/* Ranks names by Levenshtein distance (the Wagner-Fischer algorithm, with one row). A prefix match
 * counts as one edit. */
#include "cli/suggest.h"

#include <string.h>

constexpr int MAX_NAME_LENGTH = 32;
constexpr int MAX_EDITS = 2;

static size_t get_min_size(size_t first, size_t second) {
    return first < second ? first : second;
}

static size_t compute_edit_distance(const char *input, size_t input_length, const char *name) {
    const size_t length = get_min_size(strlen(name), MAX_NAME_LENGTH);
    size_t row[MAX_NAME_LENGTH + 1];
    for (size_t column = 0; column <= length; column++) {
        row[column] = column;
    }
    for (size_t index = 0; index < input_length; index++) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            const size_t replace = diagonal + (input[index] != name[column - 1]);
            diagonal = row[column];
            row[column] = get_min_size(replace, get_min_size(row[column], row[column - 1]) + 1);
        }
    }
    return row[length];
}

suggestion suggestion_new(const char *input, size_t length) {
    return (suggestion){input, length, nullptr, MAX_EDITS + 1};
}

void suggestion_add_candidate(suggestion *best, const char *name) {
    const size_t common_length = get_min_size(best->length, strlen(name));
    const size_t edits = compute_edit_distance(best->input, best->length, name);
    const size_t distance =
        common_length > MAX_EDITS && strncmp(best->input, name, common_length) == 0
            ? get_min_size(edits, 1)
            : edits;
    if (distance < best->distance && distance < common_length) {
        best->name = name;
        best->distance = distance;
    }
}
