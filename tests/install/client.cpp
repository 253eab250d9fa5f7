// A C++ program that links with the installed library: it reads an example and writes it back.
#include <roughcat/roughcat.h>

#include <cstdio>

int main() {
    rc_context *const context = rc_context_new();
    rc_input input{};
    input.text = "( Joan  works )2";
    rc_sample *sample = nullptr;
    rc_text *text = nullptr;
    const bool succeeded = context && rc_sample_read(context, &input, &sample) == RC_OK &&
                           rc_expression_write(context, sample->examples, &text) == RC_OK;
    if (succeeded) {
        std::puts(text->bytes);
    }
    rc_context_free(context);
    return !succeeded;
}
