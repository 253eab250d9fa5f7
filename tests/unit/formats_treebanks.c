/* CoNLL-U, Penn trees and CCGbank's derivations. */
#include "support/reading.h"

#include "base/buffer.h"

#define ROW(id, form, lemma, tag, head, relation)                                                  \
    id "\t" form "\t" lemma "\t" tag "\t_\t_\t" head "\t" relation "\t_\t_\n"
#define WORD(id, form, head, relation) ROW(#id, form, "_", "_", #head, relation)
#define CONLLU(...) TEXT_IN(CONLLU, __VA_ARGS__)
#define PTB(text) TEXT_IN(PTB, text)
#define AUTO(text) TEXT_IN(AUTO, text)

static const char SENTENCE[] = "# text = Cats often chase big dogs here.\n" ROW(
    "1", "Cats", "cat", "NOUN", "3", "nsubj:outer") ROW("2", "often", "often", "ADV", "3", "advmod")
    ROW("3", "chase", "chase", "VERB", "0", "root") ROW("4", "big", "big", "ADJ", "5", "amod")
        ROW("5", "dogs", "dog", "NOUN", "3", "obj") ROW("6", "here", "here", "ADV", "3", "obl")
            ROW("7", ".", ".", "PUNCT", "3", "punct");

TEST(a_head_takes_right_dependents_then_left_ones_then_final_punctuation) {
    assert_string_equal(read_lines(CONLLU(SENTENCE)),
                        "((Cats (often ((chase (big dogs)1)1 here)2)1)2 .)2\n");
}

TEST(the_core_relations_can_be_changed) {
    assert_string_equal(read_lines(CONLLU(SENTENCE, .core = "obl, nsubj:pass")),
                        "((Cats (often ((chase (big dogs)1)2 here)1)1)1 .)2\n");
    const char *const notices = read_notices(CONLLU(SENTENCE, .core = "nsubj,ojb"));
    assert_mentions(notices, "<text>:", "ojb");
    assert_null(strstr(notices, "nsubj"));
}

TEST(words_may_be_lemmas_or_tags) {
    assert_contains(read_lines(CONLLU(SENTENCE, .words = RC_WORDS_LEMMA)), "((cat (often");
    assert_contains(read_lines(CONLLU(SENTENCE, .words = RC_WORDS_UPOS)), "((NOUN (ADV");
    const rc_input partial = CONLLU(WORD(1, "go", 0, "root") ROW("1", "is", "be", "_", "0", "root"),
                                    .words = RC_WORDS_LEMMA);
    assert_string_equal(read_lines(partial), "go\nbe\n");
    assert_mentions(read_notices(partial), "lemma", "line 1");
    assert_contains(read_error(CONLLU(WORD(1, "go", 0, "root"), .words = RC_WORDS_LEMMA)), "lemma");
}

TEST(ranges_and_empty_nodes_are_not_words) {
    assert_string_equal(
        read_lines(CONLLU(ROW("1-2", "del", "_", "_", "_", "_") WORD(1, "de", 2, "case")
                              WORD(1.1, "x", _, "_") WORD(2, "10 000", 0, "root"))),
        "(de \"10 000\")1\n");
}

TEST(lost_or_added_empty_lines_and_tabs_change_nothing) {
    assert_string_equal(read_lines(CONLLU(WORD(1, "a", 0, "root") "\n" WORD(
                            2, "#", 1, "obj") "1  b _ _ _ _ 0 root _ _\n")),
                        "(a \"#\")1\nb\n");
}

TEST(a_sentence_without_heads_is_a_string) {
    assert_string_equal(read_lines(CONLLU(WORD(1, "a", _, "_") WORD(2, "b", _, "_"))), "a b\n");
}

#define CROSSING WORD(1, "a", 3, "det") WORD(2, "b", 0, "root") WORD(3, "c", 2, "obj") "\n"

TEST(skipped_sentences_are_counted) {
    const rc_input input = CONLLU(WORD(1, "d", 0, "root") CROSSING CROSSING WORD(1, "a", 0, "root")
                                      WORD(2, "b", 0, "root"));
    assert_string_equal(read_lines(input), "d\n");
    char *const first_notice = pool_copy_string(get_scratch(context), read_notices(input));
    char *const second_notice = strchr(first_notice, '\n') + 1;
    second_notice[-1] = '\0';
    assert_mentions(first_notice, "<text>:", "2 of 4", "crossing", "line 2");
    assert_mentions(second_notice, "<text>:", "1 of 4", "roots", "line 10");
    assert_string_equal(strchr(second_notice, '\n'), "\n");
}

TEST(faulty_conllu_is_refused_at_its_location) {
    assert_refused_at(CONLLU("1\ta\tb\n"), 1, 1);
    assert_refused_at(CONLLU(WORD(2, "a", 0, "root")), 1, 1);
    assert_refused_at(CONLLU(WORD(1, "a", x, "root")), 1, 13);
    assert_refused_at(CONLLU(WORD(1, "", 0, "root")), 1, 3);
    assert_mentions(read_error(CONLLU(WORD(1, "a", 2, "obj") WORD(2, "b", 1, "obj"))),
                    "1:13:", "cycle");
}

TEST(an_earlier_line_is_found_again_far_into_a_file) {
    buffer *const text = buffer_new(context);
    for (int sentence = 0; sentence < 5000; sentence++) {
        put_string(text, WORD(1, "a", 0, "root"));
    }
    put_string(text, WORD(1, "a", 0, "root") WORD(2, "b", 9999, "obj"));
    for (int word = 3; word < 5000; word++) {
        put_format(text, ROW("%d", "c", "_", "_", "1", "x"), word);
    }
    put_string(text, WORD(1, "z", 0, "root"));
    assert_mentions(read_notices(CONLLU(buffer_get_string(text))), "1 of 5002", "line 5002",
                    "HEAD");
    assert_contains(read_lines(CONLLU(buffer_get_string(text))), "a\nz\n");
}

TEST(a_penn_tree_is_a_partial_bracketing) {
    assert_string_equal(
        read_lines(PTB("*x* a header\n( (S (NP-SBJ-1 (DT The) (JJ old)\n (NN cat))\n"
                       "(VP (VBD tried) (S (NP (-NONE- *-1)) (VP (VB it)))) (. .)) )\n"
                       "(NP a b)(\nROOT (NN c))")),
        "((The old cat) (tried it) .)\n(a b)\nc\n");
}

TEST(penn_escapes_are_undone) {
    assert_string_equal(read_lines(PTB("(X (-LRB- -LRB-) (Y like-LRB-d-RRB-) (CD 1\\/2) (# #))")),
                        "(\"(\" \"like(d)\" 1/2 \"#\")\n");
}

TEST(a_tree_without_words_is_counted) {
    assert_mentions(read_notices(PTB("(A a)\n(())\n(S (-NONE- *))")), "2 of 3", "line 2");
}

TEST(a_faulty_tree_is_refused_at_its_location) {
    assert_refused_at(PTB("\n (S (A a)\n  (B b)\n"), 2, 2);
    assert_refused_at(PTB("(A a))"), 1, 6);
    assert_refused_at(PTB("(S (A) b)"), 1, 6);
    assert_refused_at(PTB("a b"), 1, 1);
}

#define LEAF(category, word) "(<L " category " T T " word " " category ">) "
#define STEP(category, parts) "(<T " category " 0 2> " parts ") "

static const char DERIVATION[] = "ID=1 PARSER=GOLD\n" STEP(
    "S[dcl]",
    STEP("S[dcl]", STEP("NP", LEAF("N", "Cats")) STEP(
                       "S[dcl]\\NP", LEAF("S[dcl]\\NP", "purr") LEAF("(S\\NP)\\(S\\NP)", "well")))
        LEAF(",", ","));

TEST(applications_get_indices_and_unary_steps_collapse) {
    assert_string_equal(read_lines(AUTO(DERIVATION)), "((Cats (purr well)2)2 ,)\n");
    assert_string_equal(read_lines(AUTO(STEP("NP", LEAF("NP[nb]/N", "a") LEAF("N", ">")))),
                        "(a >)1\n");
}

TEST(composition_and_coordination_are_left_open) {
    assert_string_equal(read_lines(AUTO(STEP("S/NP", LEAF("S/S", "a") LEAF("S/NP", "b")))),
                        "(a b)\n");
    assert_string_equal(
        read_lines(
            AUTO(STEP("N", LEAF("N/N", "a") STEP("N[conj]", LEAF("conj", "or") LEAF("N", "b"))))),
        "(a (or b))\n");
}

TEST(the_leaves_make_a_lexicon) {
    rc_grammar *grammar = nullptr;
    assert_ok(rc_grammar_read(context, &AUTO(DERIVATION), &grammar));
    assert_string_equal(
        format_grammar(grammar),
        "Cats : N\npurr : NP\\S[dcl], NP\\S\nwell : (NP\\S)\\(NP\\S)\n\",\" : \",\"\n");
}

TEST(a_sentence_without_a_derivation_is_counted) {
    assert_mentions(read_notices(AUTO("ID=1\n\nID=2\n" LEAF("N", "a") "\nID=3\n")), "2 of 3",
                    "line 1");
}

TEST(a_faulty_derivation_is_refused_at_its_location) {
    assert_refused_at(AUTO("(<T N 0 1> " LEAF("N", "a") "\nID=2"), 1, 1);
    assert_refused_at(AUTO("(<L N T a N>)"), 1, 14);
    assert_refused_at(AUTO(LEAF("N/(N", "a")), 1, 10);
    assert_mentions(read_error(AUTO("(S a)")), "1:1:", "(<T", "(<L");
}

static size_t count_skipped(rc_input input) {
    rc_reader *reader = nullptr;
    const rc_expression *expression = nullptr;
    assert_ok(rc_reader_open(context, &input, &reader));
    do {
        assert_ok(rc_reader_next(reader, &expression));
    } while (expression);
    return rc_reader_get_skipped_count(reader);
}

static void assert_reading(rc_input input, const char *expected_lines, size_t skipped_count) {
    assert_string_equal(read_lines(input), expected_lines);
    assert_int_equal(count_skipped(input), skipped_count);
}

#define CLAUSE(subject, object)                                                                    \
    WORD(1, "cats", 2, subject) WORD(2, "chase", 0, "ROOT") WORD(3, "mice", 2, object) "\n"
#define UD_CLAUSE CLAUSE("nsubj", "obj")
#define STRUCTURE "(cats (chase mice)1)2\n"

TEST(other_annotation_schemes_give_the_same_arguments) {
    assert_reading(CONLLU(CLAUSE("nsubjpass", "dobj")), STRUCTURE, 0);
    assert_reading(CONLLU(CLAUSE("SBJ", "OBJ")), STRUCTURE, 0);
    assert_reading(CONLLU(CLAUSE("sb", "oa")), STRUCTURE, 0);
    assert_reading(CONLLU(CLAUSE("nsubj", "attr")), STRUCTURE, 0);
    assert_reading(CONLLU(CLAUSE("SBJ", "OBJ"), .core = "OBJ"), "(cats (chase mice)1)1\n", 0);
    assert_reading(CONLLU(WORD(1, "go", 1, "ROOT")), "go\n", 0);
}

TEST(an_unknown_scheme_is_refused_before_the_first_sentence) {
    rc_reader *reader = nullptr;
    const rc_expression *expression = nullptr;
    assert_ok(rc_reader_open(context, &CONLLU(CLAUSE("SS", "OO") CLAUSE("SS", "OO")), &reader));
    assert_int_equal(rc_reader_next(reader, &expression), RC_BAD_INPUT);
    assert_contains(read_error(CONLLU(CLAUSE("_", "_"))), "'_'");
    assert_contains(read_error(CONLLU(CLAUSE("suj", "obj"))), "'suj'");
    assert_contains(read_error(CONLLU(UD_CLAUSE, .core = "ojb")), "ojb");
    assert_reading(CONLLU(CLAUSE("SS", "OO"), .core = "SS,OO"), STRUCTURE, 0);
    assert_reading(CONLLU(CLAUSE("SS", "OO"), .core = ""), "(cats (chase mice)2)1\n", 0);
    assert_reading(CONLLU(CLAUSE("advmod", "obl")), "(cats (chase mice)2)1\n", 0);
}

static void assert_columns(const char *text) {
    assert_reading(CONLLU(text), "(cats ran)2\n", 0);
    assert_reading(CONLLU(text, .words = RC_WORDS_LEMMA), "(cat run)2\n", 0);
    assert_reading(CONLLU(text, .words = RC_WORDS_UPOS), "(N V)2\n", 0);
}

TEST(conllu_plus_declares_its_columns) {
    assert_columns("# global.columns = ID LEMMA FORM X:Y DEPREL HEAD UPOS\n"
                   "1\tcat\tcats\t*\tnsubj\t2\tN\n2\trun\tran\t*\troot\t0\tV\n");
    assert_columns(
        "ID\tFORM\tLEMMA\tUPOS\tHEAD\tDEPREL\n1 cats cat N 2 nsubj\n2 ran run V 0 root\n");
    assert_reading(CONLLU("# global.columns = FORM UPOS\na\tX\n#\tX\n\nc\tX\n"), "a \"#\"\nc\n", 0);
    assert_refused_at(CONLLU("# global.columns = ID UPOS\n1\tX\n"), 1, 20);
}

TEST(the_columns_of_corenlp_and_conll_2009_are_detected) {
    assert_columns("1\tcats\tcat\tN\tO\t2\tnsubj\n2\tran\trun\tV\tO\t0\tROOT\t\t\n");
    assert_columns("1\tcats\tcat\tx\tN\tx\t_\t_\t2\t0\tSBJ\tx\t_\t_\tA0\n"
                   "2\tran\trun\tx\tV\tx\t_\t_\t0\t1\tROOT\tx\tY\trun.01\t_\n");
    assert_columns("1 cats _ cat _ N _ _ -1 2 _ SBJ _ _\n2 ran _ run _ V _ _ -1 0 _ ROOT _ _\n");
}

TEST(a_malformed_conllu_sentence_is_skipped_and_counted) {
    static const char *const SENTENCES[] = {
        WORD(1, "a", 0, "root") WORD(2, " ", 1, "dep") WORD(3, "b", 1, "obj"),
        WORD(1, "a", 0, "root") WORD(2, "\n\n", 1, "dep") WORD(3, "b", 1, "obj"),
        WORD(1, "a", 0, "root") WORD(2, "\t", 1, "dep"),
        WORD(1, "a", 0, "root") WORD(3, "b", 1, "obj"),
        WORD(0, "a", 1, "det") WORD(1, "b", 0, "root"),
        WORD(1, "a", 2, "det") WORD(2, "b", 1, "obj"),
        WORD(1, "a", 7, "det"),
        WORD(2, "a", 0, "root"),
        "1\ta\t_\t_\t_\t_\t_\n" WORD(2, "b", _, "_"),
        "a title\n",
        CROSSING,
    };
    for (size_t index = 0; index < LENGTH(SENTENCES); index++) {
        buffer *const text = buffer_new(context);
        put_format(text, "%s\n" UD_CLAUSE "%s\n" UD_CLAUSE "%s", SENTENCES[index], SENTENCES[index],
                   SENTENCES[index]);
        assert_reading(CONLLU(buffer_get_string(text)), STRUCTURE STRUCTURE, 3);
    }
}

TEST(a_file_without_a_readable_sentence_is_refused) {
    assert_mentions(read_error(CONLLU(CROSSING)), "0:0:", "1 of 1", "crossing");
    assert_mentions(read_error(PTB("(())")), "0:0:", "1 of 1", "words");
    assert_mentions(read_error(AUTO("ID=1\n")), "0:0:", "1 of 1", "derivation");
    assert_refused_at(CONLLU(""), 0, 0);
    assert_refused_at(PTB(""), 0, 0);
    assert_refused_at(AUTO(""), 0, 0);
}

TEST(a_wrong_encoding_fails_the_whole_file) {
    assert_refused_at(CONLLU(UD_CLAUSE WORD(1, "caf\xE9", 0, "root")), 5, 3);
    assert_refused_at(PTB("(A a)\n(A caf\xE9)"), 2, 4);
    assert_refused_at(AUTO(LEAF("N", "a") "\n" LEAF("N", "caf\xE9")), 2, 11);
}

TEST(only_an_identifier_under_the_root_is_omitted) {
    assert_reading(PTB("( (IP (N a) (V b))\n  (ID TEXT,1.2))\n(S (ID c) (V d))"), "(a b)\n(c d)\n",
                   0);
}

TEST(bare_brackets_are_words) {
    const char *const expected = "(\"(\" a \")\")\n";
    assert_reading(PTB("(S (-LRB- () (N a) (-RRB- )))"), expected, 0);
    assert_reading(PTB("(S (( () (N a) () )))"), expected, 0);
    assert_reading(PTB("(S ($( () (N a) ($( )))"), expected, 0);
}

TEST(labels_may_be_ccg_categories) {
    const char *const text = "(ROOT (S (S/(S\\NP) I) (S\\NP ((S[dcl]\\NP)/NP see) (NP it))))";
    assert_reading(PTB(text), "(I (see it))\n", 0);
    assert_reading(PTB("((S(NP(N a/b))(V c)))"), "(a/b c)\n", 0);
}

TEST(a_malformed_tree_is_skipped_with_all_its_fragments) {
    static const char *const TREES[] = {
        "(S (A x) (B y)",
        "(ROOT (S (A x)\n  (B y))",
        "(S (A x))\n  (B y)\n  (C z))",
        "(S (A x)) (B y) (C z))",
        "(S (A x) (_SP  ) (B y))",
        "(S (A friend(s)) (B y))",
        "(ROOT ())",
        "SENTENCE_SKIPPED_OR_UNPARSABLE",
    };
    for (size_t index = 0; index < LENGTH(TREES); index++) {
        buffer *const text = buffer_new(context);
        put_format(text, "%s\n(S a b)\n%s\n(S c d) (S e)\n%s", TREES[index], TREES[index],
                   TREES[index]);
        assert_reading(PTB(buffer_get_string(text)), "(a b)\n(c d)\ne\n", 3);
    }
    assert_reading(PTB("(TOP (A x)\n(TOP (A a))\n(TOP (A y)))"), "a\n", 2);
}

#define EXTENDED                                                                                   \
    "(<T S ba 1 2> (<L NP Cats cat NNS O I-NP NP>) (<L S\\NP ran run VBD O I-VP S\\NP>) )"

TEST(penn_and_auto_give_tags_and_lemmas_or_refuse) {
    const rc_word_column tags = RC_WORDS_UPOS;
    const rc_word_column lemmas = RC_WORDS_LEMMA;
    assert_reading(TEXT_IN(PTB, "(S (NP (DT a) (NN b)) (-NONE- *) (VB c))", .words = tags),
                   "((DT NN) VB)\n", 0);
    assert_refused_at(TEXT_IN(PTB, "(NP a b)", .words = tags), 1, 8);
    assert_contains(read_error(TEXT_IN(PTB, "(N a)", .words = lemmas)), "lemmas");
    assert_reading(AUTO(EXTENDED), "(Cats ran)2\n", 0);
    assert_reading(TEXT_IN(AUTO, EXTENDED, .words = lemmas), "(cat run)2\n", 0);
    assert_reading(TEXT_IN(AUTO, EXTENDED, .words = tags), "(NNS VBD)2\n", 0);
    assert_reading(TEXT_IN(AUTO, "(<L N NN NNS a N>)", .words = tags), "NN\n", 0);
    assert_contains(read_error(TEXT_IN(AUTO, LEAF("N", "a"), .words = lemmas)), "lemmas");
    assert_contains(read_error(TEXT_IN(AUTO, "(<L N a XX XX XX XX N>)", .words = lemmas)),
                    "lemmas");
    assert_contains(read_error(TEXT_IN(AUTO, "(<L N POS POS a N>)", .words = tags)), "tags");
}

TEST(failed_and_malformed_derivations_add_no_sentence_and_no_entry) {
    const rc_input input =
        AUTO("ID=1\n(<L NP NN NN fail N>)\nID=2\n(<L NP POS POS FAILED NP>)\n"
             "ID=3\n(<L NP FAILED XX XX XX XX NP>)\n"
             "ID=4\n(<T N 0 1> " LEAF(
                 "N", "x") "\n"
                           "ID=5\n" STEP("N", LEAF("N", "y")
                                                  LEAF("N/(N", "z")) "\n"
                                                                     "ID=6\n" LEAF("N", "fail")
                                                                         LEAF("S", "b"));
    assert_reading(input, "fail\nb\n", 5);
    rc_grammar *grammar = nullptr;
    assert_ok(rc_grammar_read(context, &input, &grammar));
    assert_string_equal(format_grammar(grammar), "fail : N\nb : S\n");
}

TEST(the_stray_slash_of_ccgbank_and_angle_brackets_are_read) {
    assert_reading(AUTO(STEP("(S[b]\\NP)/", LEAF("((S[b]\\NP)/NP)/", "-LAB-") LEAF("NP", "-RAB-"))),
                   "(< >)1\n", 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        LIST_TEST(a_head_takes_right_dependents_then_left_ones_then_final_punctuation),
        LIST_TEST(the_core_relations_can_be_changed),
        LIST_TEST(words_may_be_lemmas_or_tags),
        LIST_TEST(ranges_and_empty_nodes_are_not_words),
        LIST_TEST(lost_or_added_empty_lines_and_tabs_change_nothing),
        LIST_TEST(a_sentence_without_heads_is_a_string),
        LIST_TEST(skipped_sentences_are_counted),
        LIST_TEST(faulty_conllu_is_refused_at_its_location),
        LIST_TEST(an_earlier_line_is_found_again_far_into_a_file),
        LIST_TEST(a_penn_tree_is_a_partial_bracketing),
        LIST_TEST(penn_escapes_are_undone),
        LIST_TEST(a_tree_without_words_is_counted),
        LIST_TEST(a_faulty_tree_is_refused_at_its_location),
        LIST_TEST(applications_get_indices_and_unary_steps_collapse),
        LIST_TEST(composition_and_coordination_are_left_open),
        LIST_TEST(the_leaves_make_a_lexicon),
        LIST_TEST(a_sentence_without_a_derivation_is_counted),
        LIST_TEST(a_faulty_derivation_is_refused_at_its_location),
        LIST_TEST(other_annotation_schemes_give_the_same_arguments),
        LIST_TEST(an_unknown_scheme_is_refused_before_the_first_sentence),
        LIST_TEST(conllu_plus_declares_its_columns),
        LIST_TEST(the_columns_of_corenlp_and_conll_2009_are_detected),
        LIST_TEST(a_malformed_conllu_sentence_is_skipped_and_counted),
        LIST_TEST(a_file_without_a_readable_sentence_is_refused),
        LIST_TEST(a_wrong_encoding_fails_the_whole_file),
        LIST_TEST(only_an_identifier_under_the_root_is_omitted),
        LIST_TEST(bare_brackets_are_words),
        LIST_TEST(labels_may_be_ccg_categories),
        LIST_TEST(a_malformed_tree_is_skipped_with_all_its_fragments),
        LIST_TEST(penn_and_auto_give_tags_and_lemmas_or_refuse),
        LIST_TEST(failed_and_malformed_derivations_add_no_sentence_and_no_entry),
        LIST_TEST(the_stray_slash_of_ccgbank_and_angle_brackets_are_read),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
