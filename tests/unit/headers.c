/* roughcat.h includes every public header. */
#include "support/testing.h"

#include <glob.h>
#include <stdio.h>
#include <string.h>

TEST(roughcat_h_lists_every_public_header) {
    char text[4096] = {};
    FILE *const file = fopen("include/roughcat/roughcat.h", "r");
    if (!file) {
        fail_msg("cannot read roughcat.h");
    }
    assert_in_range(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    fclose(file);
    glob_t headers;
    assert_int_equal(glob("include/roughcat/*.h", 0, nullptr, &headers), 0);
    for (size_t index = 0; index < headers.gl_pathc; index++) {
        const char *const name = headers.gl_pathv[index] + strlen("include/");
        if (strcmp(name, "roughcat/roughcat.h") != 0) {
            assert_contains(text, name);
        }
    }
    globfree(&headers);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(roughcat_h_lists_every_public_header),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
