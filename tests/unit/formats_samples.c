/* Samples, tables and bounds as people type, paste and save them. */
#include "support/reading.h"

#include "base/buffer.h"
#include "roughcat/roughcat.h"

/* `expected` is the clean notation, or the LINE:COLUMN: of the error. */
typedef struct reading_case {
    const char *text;
    const char *expected;
} reading_case;

static const char *format_refusal(rc_status status) {
    assert_int_equal(status, RC_BAD_INPUT);
    return format_error_location();
}

static void assert_readings(const char *path, const reading_case *cases, size_t count) {
    for (size_t index = 0; index < count; index++) {
        const rc_input input = {.path = path, .text = cases[index].text};
        rc_sample *sample = nullptr;
        const rc_status status = rc_sample_read(context, &input, &sample);
        const char *const actual = status ? format_refusal(status) : read_lines(input);
        if (strcmp(actual, cases[index].expected) != 0) {
            fail_msg("%s with `%s`: expected %s, actual %s", path, input.text,
                     cases[index].expected, actual);
        }
    }
}

#define ASSERT_READINGS(path, ...)                                                                 \
    assert_readings(path, (const reading_case[]){__VA_ARGS__},                                     \
                    LENGTH(((const reading_case[]){__VA_ARGS__})))

TEST(unambiguous_pasted_notation_is_read) {
    ASSERT_READINGS(
        "x.sample", {"∗(John walks)2", "*(John walks)2\n"}, {"＊(John walks)", "*(John walks)\n"},
        {"(Kazimierz (teaches excellently)₂)₂,", "(Kazimierz (teaches excellently)2)2\n"},
        {"(a b)_{1}.\n(a b);\n(a b)2,, # c", "(a b)1\n(a b)\n(a b)2\n"},
        {"(a b)1 #note\na b # note\n#a b\na ## b", "(a b)1\na b\na\n"});
}

TEST(ambiguous_notation_is_refused_at_its_location) {
    ASSERT_READINGS("x.sample", {"(John walks) 2", "1:14:"}, {"(John walks) ₂,", "1:14:"},
                    {"(a (b c) 1)2", "1:10:"}, {"(a b)2 ,", "1:8:"}, {"(a b).", "1:6:"},
                    {"(John, walks)2", "1:6:"}, {"(a (b, c)1)2", "1:6:"}, {"((a b)1, c)2", "1:8:"},
                    {"(a b)1, (c d)2", "1:7:"}, {"(“New York” sleeps)2", "1:2:"},
                    {"„New York“ sleeps", "1:1:"}, {"(“John” sleeps)2", "1:2:"},
                    {"\"(John walks)2\"", "1:1:"}, {"\"*John walks\"", "1:1:"},
                    {"we are #1 today", "1:8:"}, {"a\n∗John walks", "2:1:"}, {"∗ (a b)", "1:1:"},
                    {"∗(a, b)", "1:4:"}, {"1. (Kazimierz teaches)₂,", "1:1:"}, {"?(a b)2", "1:1:"},
                    {"• ∗(a b)2", "1:1:"}, {"[John walks]", "1:1:"}, {"John [sees Mary]1", "1:6:"},
                    {"（a b）2", "1:1:"}, {"(a b)12", "1:6:"});
    ASSERT_READINGS("x.typed", {"(a:e b:<e,t>) 2", "1:15:"}, {"(“New York”:e b)", "1:2:"},
                    {"∗(a:e b)", "*(a:e b)\n"}, {"a:e #1", "1:5:"});
}

/* Version 0.1.0 writes these words bare. */
TEST(tokens_of_treebanks_keep_their_reading) {
    ASSERT_READINGS("x.sample", {"((flight number) 2)", "((flight number) \"2\")\n"},
                    {"((a b)1 2)2", "((a b)1 2)2\n"}, {"(Yes , please)", "(Yes , please)\n"},
                    {"Yes, please", "Yes, please\n"}, {"(, (a b,)1)1", "(, (a b,)1)1\n"},
                    {"(“ New York ”)", "(“ New York ”)\n"}, {"1. Mai", "1. Mai\n"},
                    {"(a b) .", "(a b) .\n"}, {"\"New York\"", "\"New York\"\n"},
                    {"∗(a,b)", "\"∗\"(a,b)\n"}, {"see [the note]", "see \"[the\" note]\n"},
                    {"Note : S is a letter\nit is", "Note : S is a letter\nit is\n"},
                    {"(I (am (a dog)))", "(I (am (a dog)))\n"}, {"(NP (V NP))", "(NP (V NP))\n"},
                    {"text , label", "text , label\n"}, {"ID=1 a", "ID=1 a\n"});
}

#define TWO_EXAMPLES "(John walks)2\n*walks , John\n"

TEST(tables_are_read_by_their_header) {
    ASSERT_READINGS(
        "x.csv", {"sentence,label\n(John walks)2,1\n\"walks , John\",0\n", TWO_EXAMPLES},
        {"\uFEFFID;Grammatical?;Example sentence\r\n0;TRUE;(John walks)2\r\n;;\r\n"
         "1;FALSE;walks , John",
         TWO_EXAMPLES},
        {"My data,\n,\ntext,judgment\n\"(John\nwalks)2\",\n \"walks , John\" ,*", TWO_EXAMPLES},
        {"\"(John walks)2\"\n\"*walks , John\",,\n", TWO_EXAMPLES},
        {"sep=;\nsentence;source\n(John walks)2;a\n*walks , John;b", TWO_EXAMPLES},
        {"sentence\n(John walks)2\n*walks , John", TWO_EXAMPLES},
        {"text,ok\n(John walks)2,1.0\n\"walks , John\",0.00E+00", TWO_EXAMPLES},
        {"text,label\ntext,correct\ntext,label\n", "text\n"},
        {"Sentences\n\"\"\"New York\"\" sleeps\"", "\"New York\" sleeps\n"});
    ASSERT_READINGS("x.tsv",
                    {"label\tsentence\nyes\t(John walks)2\nno\twalks , John", TWO_EXAMPLES},
                    {"\tsentence\n0\t\"New York\" sleeps", "\"New York\" sleeps\n"});
    ASSERT_READINGS("-", {"sentence,label\n(John walks)2,1\n\"walks , John\",0", TWO_EXAMPLES});
}

TEST(ambiguous_tables_are_refused_at_the_cell) {
    ASSERT_READINGS("x.csv", {"a b,1\nb a,0", "1:5:"}, {"sentence,Urteil\na b,1\nb a,0", "3:5:"},
                    {"sentence,label\na b,?", "2:5:"}, {"sentence,rating\na b,5", "2:5:"},
                    {"sentence,label\na b,1\nb a,", "3:1:"}, {"sentence,label\n*a b,1", "2:6:"},
                    {"sentence\na b, 0", "2:6:"}, {"sentence,text\na,b", "1:10:"},
                    {"sentence,label\n,1", "2:1:"}, {"sentence,not grammatical\na b,0", "2:5:"},
                    {"sentence\n\"a b\nc d", "2:1:"}, {"id,sentence\n1,(a b", "2:3:"},
                    {"a b\ntext\nc d", "2:1:"}, {"Satz\na b\nc d", "1:1:"});
}

TEST(content_that_contradicts_the_extension_is_refused) {
    ASSERT_READINGS("x.txt", {"a b\n(John walks)2", "2:12:"}, {"(John walks)", "1:1:"},
                    {"a b\n*b a", "2:1:"}, {"* b a", "1:1:"}, {"*(a b)", "1:1:"},
                    {"a : x\nb : x\\S", "1:1:"}, {"sentence\tlabel\na b\t1", "1:1:"},
                    {"( a b )", "\"(\" a b \")\"\n"}, {"(See it.)", "\"(See\" \"it.)\"\n"},
                    {"*so* good", "\"*so*\" good\n"});
    ASSERT_READINGS("x.sample", {"# c\na, c : x\nb : x\\S", "2:1:"},
                    {"S -> 'a' B\nB -> 'b'", "1:1:"}, {":- S, NP\na => S", "1:1:"},
                    {"Ops a:0\nAutomaton A", "1:1:"}, {"(S (NP John) (VP walks))", "1:1:"},
                    {"John:e runs:<e,t>", "1:1:"}, {"1\ta\t_\t_\t_\t_\t0\troot\t_\t_", "1:1:"},
                    {"ID=1\n(<L S x x a S>)", "1:1:"});
    ASSERT_READINGS("-", {"a : x\nb : x\\S", "1:1:"});
}

TEST(treebanks_are_recognised_without_an_extension) {
    ASSERT_READINGS("x.out", {"(TOP (S (NN a) (VB b)))", "(a b)\n"},
                    {"( (S (NN a) (VB b)) )", "(a b)\n"}, {"((S\n (NN a) (VB b)))", "(a b)\n"},
                    {"(S (NP-SBJ (NN a))\n (VB b))", "(a b)\n"},
                    {"(\n(S (NN a) (VB b)))", "(a b)\n"},
                    {"(TOP (S (NP a) (VP (X b) c)))2", "(TOP (S (NP a) (VP (X b) c)))2\n"},
                    {"(TOP (a b))", "(TOP (a b))\n"}, {"a:e b:⟨e,t⟩", "1:1:"},
                    {"# global.columns = ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC\n"
                     "1\ta\t_\t_\t_\t_\t0\troot\t_\t_\n",
                     "a\n"});
}

TEST(the_recognized_format_is_reported) {
    rc_format format = RC_FORMAT_UNKNOWN;
    read_lines((rc_input){.text = "(TOP (NN a))", .recognized_format = &format});
    assert_int_equal(format, RC_FORMAT_PTB);
    load_language((rc_input){.text = "a : S", .recognized_format = &format});
    assert_int_equal(format, RC_FORMAT_CG);
}

TEST(lowercase_has_the_final_sigma) {
    assert_string_equal(read_lines(TEXT_IN(TXT, "ΟΔΟΣ ΣΟΦΟΣ. Σ ΑΣ\u0301Α οδοσ", .lowercase = true)),
                        "οδος σοφος. σ ασ\u0301α οδοσ\n");
}

TEST(unicode_line_separators_are_escaped_in_a_lexicon) {
    rc_language *const language = load_language(TEXT_IN(CG, "a\u2028z\xC2\x85z : S"));
    const char *const text = format_language(language, RC_FORMAT_LEX);
    assert_contains(text, "a\\xE2\\x80\\xA8z\\xC2\\x85z => S");
    assert_true(have_same_trees(language, load_language(TEXT_IN(LEX, text))));
}

TEST(bounds_may_have_separators_and_a_header) {
    const reading_case cases[] = {
        {"teaches, 2", "teaches=2 "},
        {"teaches,2\na;1;;\n,,", "teaches=2 a=1 "},
        {"teaches = 2\na=1", "teaches=2 a=1 "},
        {"teaches: 2\na : 1", "teaches=2 a=1 "},
        {"word,bound\n\"a b\",\"2\"", "a b=2 "},
        {", 2\n: 3\n10:30 1\n\"a,\" 4", ",=2 :=3 10:30=1 a,=4 "},
        {"a 1\nteaches, 2", "2:8:"},
        {"teaches 2.5", "1:10:"},
        {"teaches,two", "1:12:"},
    };
    for (size_t index = 0; index < LENGTH(cases); index++) {
        rc_bounds *bounds = nullptr;
        const rc_status status =
            rc_bounds_read(context, &(rc_input){.text = cases[index].text}, &bounds);
        buffer *const actual = buffer_new(context);
        for (size_t row = 0; !status && row < bounds->count; row++) {
            put_format(actual, "%s=%u ", rc_symbol_get_name(context, bounds->bounds[row].word),
                       bounds->bounds[row].types);
        }
        assert_string_equal(status ? format_refusal(status) : buffer_get_string(actual),
                            cases[index].expected);
    }
}

TEST(the_witness_of_a_certificate_is_read_verbatim) {
    const rc_input input = {.text = "roughcat-certificate 1\nclaim empty\nlevel f\nanswer no\n"
                                    "witness first : (John, “New York”)2\nend\n"};
    rc_certificate *certificate = nullptr;
    assert_ok(rc_certificate_read(context, &input, &certificate));
    assert_string_equal(format_expression(certificate->answer.witness),
                        "(\"John,\" \"“New\" York”)2");
}

/* Every word in every position of every shape of three words or fewer. */
TEST(ambiguous_words_survive_a_round_trip) {
    static const char *const WORDS[] = {"a", "a,",  "2",  "₁,", ".",     "∗",   "∗a", "“a", "a”",
                                        "[", "a]2", "1.", "?",  "(a b)", "* a", "#1", "”"};
    static const char *const SHAPES[] = {"x",        "x y z",   "(x y z)2",  "(x y) z",
                                         "(x y)1 z", "x (y z)", "((x y) z)", "((x y) z z)1",
                                         "*x y",     "f(x,y,z)"};
    const size_t word_count = LENGTH(WORDS);
    for (size_t shape = 0; shape < LENGTH(SHAPES); shape++) {
        rc_expression expression = *parse_expression(SHAPES[shape]);
        const rc_node *const pattern = expression.nodes;
        rc_node nodes[8];
        expression.nodes = nodes;
        for (size_t choice = 0; choice < word_count * word_count * word_count; choice++) {
            size_t remaining = choice;
            for (uint32_t index = 0; index < expression.length; index++) {
                nodes[index] = pattern[index];
                if (!nodes[index].parts) {
                    nodes[index].symbol = intern_symbol(WORDS[remaining % word_count], 0);
                    remaining /= word_count;
                }
            }
            rc_text *text = nullptr;
            rc_sample *sample = nullptr;
            assert_ok(rc_expression_write(context, &expression, &text));
            if (rc_sample_read(context, &TEXT_IN(SAMPLE, text->bytes), &sample) != RC_OK ||
                sample->examples->negative != expression.negative ||
                sample->examples->length != expression.length ||
                memcmp(sample->examples->nodes, nodes, expression.length * sizeof *nodes) != 0) {
                fail_msg("`%s` does not read back", text->bytes);
            }
            rc_free(text);
            rc_free(sample);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(unambiguous_pasted_notation_is_read),
        LIST_TEST(ambiguous_notation_is_refused_at_its_location),
        LIST_TEST(tokens_of_treebanks_keep_their_reading),
        LIST_TEST(tables_are_read_by_their_header),
        LIST_TEST(ambiguous_tables_are_refused_at_the_cell),
        LIST_TEST(content_that_contradicts_the_extension_is_refused),
        LIST_TEST(treebanks_are_recognised_without_an_extension),
        LIST_TEST(the_recognized_format_is_reported),
        LIST_TEST(lowercase_has_the_final_sigma),
        LIST_TEST(unicode_line_separators_are_escaped_in_a_lexicon),
        LIST_TEST(bounds_may_have_separators_and_a_header),
        LIST_TEST(the_witness_of_a_certificate_is_read_verbatim),
        LIST_TEST(ambiguous_words_survive_a_round_trip),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
