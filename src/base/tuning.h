/* The tuning constants of the library's heuristics. They affect time, memory, and which of several
 * valid results is returned, but never the correctness of a result. Documented limits are in the
 * public headers. */
#ifndef BASE_TUNING_H
#define BASE_TUNING_H

#include <stdint.h>

/* ---- Budgets and containers ---- */

constexpr int TICKS_PER_BUDGET_CHECK = 100000; /* Ticks between two reads of the clock */
constexpr double PROGRESS_INTERVAL = 0.25;     /* Seconds between two progress reports */
constexpr int INTERNER_INITIAL_SLOTS = 64;     /* Slots of a new hash table */
constexpr int INTERNER_INITIAL_CHUNK = 512;    /* Bytes of the first chunk of keys */
constexpr int INTERNER_MAX_CHUNK = 1 << 20;    /* Bytes at which chunks stop doubling */
constexpr int MAX_INSERTION_SORT = 32;         /* Longest array sorted by insertion */

/* ---- Pictures ---- */

constexpr int PICTURE_OBJECT_TICKS = 1000;      /* Ticks for a node or an edge */
constexpr int PICTURE_MAX_DOTTED_LENGTH = 2500; /* Points; Cairo is slow on longer dotted lines */
constexpr int LAYOUT_MAX_FULL_QUALITY = 2000;  /* Nodes and layer crossings for all passes of dot */
constexpr int LAYOUT_MAX_LAYERED = 4200;       /* The same for dot with fewer passes */
constexpr int PNG_PREFERRED_AREA = 12000000;   /* Pixels beyond which the resolution drops */
constexpr int LATEX_MAX_FOREST_HEIGHT = 20;    /* Levels of a `forest` that compiles in seconds */
constexpr int LATEX_MAX_FOREST_NODES = 100;    /* Nodes, likewise */
constexpr double PLOT_MIN_COLUMN_WIDTH = 0.25; /* Points within which a curve is decimated */

/* ---- Subset construction, inclusion and products ---- */

constexpr int POST_MAX_SCAN = 16;          /* Transitions scanned without a search by symbol */
constexpr int POST_SEARCH_RATIO = 32;      /* Transitions per right state to justify a search */
constexpr int POST_LARGE_SET = 1024;       /* Left states to consider starting from the right */
constexpr int ANTICHAIN_EXTRA_PAIRS = 16;  /* Pairs beyond one per state before simulation runs */
constexpr int ANTICHAIN_WATCH_RATIO = 128; /* Pairs per member of a set to justify watch lists */
constexpr int ANTICHAIN_INITIAL_CACHE = 1 << 10;        /* Slots of the cache of offered pairs */
constexpr uint64_t MEET_MAX_MATRIX = UINT64_C(1) << 30; /* Most state pairs in a bit matrix */
constexpr int MEET_SEARCH_COST = 8;  /* Cost of a rule lookup, in rules scanned */
constexpr int MEET_LIMIT_GROWTH = 4; /* Growth factor of the cost limit of a lookup by child */
constexpr int DIFF_INDEX_RATIO = 8;  /* Partners per matching step to justify an indexed join */

/* ---- Counting and sampling members ---- */

constexpr int COUNT_MAX_SHARED_RULES = 1000000; /* Rules of one automaton for all lengths */
constexpr int COUNT_MAX_EAGER_EFFORT = 200000;  /* Effort on one length when counting ahead */
constexpr int COUNT_CHUNK_LIMBS = 2048;         /* GMP limbs in one chunk of counts */
constexpr int SAMPLING_MAX_EFFORT = 500000000;  /* Effort after which rejection sampling stops */
constexpr int SAMPLING_NODE_EFFORT = 500;       /* Effort of one sampled node */

/* ---- The solver ---- */

constexpr int SOLVER_MAX_BACKJUMP = 100;  /* Levels; beyond it, backtrack chronologically */
constexpr int SOLVER_MINIMIZE_DEPTH = 32; /* Search depth of clause minimization */
constexpr int SOLVER_KEPT_GLUE = 2;       /* Learned clauses up to this glue are never deleted */
constexpr double SOLVER_ACTIVITY_DECAY = 0.95; /* Decay of activities per conflict */
constexpr int SOLVER_RESTART_UNIT = 100;       /* Conflicts per unit of the Luby sequence */
constexpr int SOLVER_MIN_CHECK_INTERVAL = 8;   /* Decisions between two early checks */
constexpr int SOLVER_REDUCE_INTERVAL = 2000;   /* Conflicts before the first clause deletion */
constexpr int SOLVER_REDUCE_INCREMENT = 300;   /* Conflicts added to that interval each time */

/* ---- The slot encoding and the lower approximation ---- */

constexpr int MAX_EXACT_STRING_WORDS = 6;         /* Longest string with an exact circuit */
constexpr int MAX_EXACT_OPEN_BRACKETS = 24;       /* Most brackets without an index in one */
constexpr int MAX_ORDERED_TOKENS = 8;             /* Tokens by which a word's slots are ordered */
constexpr int HINT_CONFLICT_LIMIT = 10000;        /* For the first model, near the hint */
constexpr int LEMMA_CONFLICT_LIMIT = 1000;        /* For each solve of the backbone search */
constexpr int GOAL_CONFLICT_LIMIT = 20000;        /* For one word in a pass, until it is doubled */
constexpr int FIRST_INSTANCE_ROUND_LIMIT = 32;    /* Refinements before single trees are tried */
constexpr int TOKEN_ENCODING_CONFLICT_LIMIT = 50; /* Before a query goes to the slot encoding */
constexpr int SLOT_CORE_CONFLICT_LIMIT = 2000;    /* For each deletion from a core */
constexpr int MAX_CONSECUTIVE_CERTAIN_TREES = 32; /* Before `lower` lists OUT(D) */

/* ---- From an automaton to a categorial grammar ---- */

constexpr int FACTOR_BASE_EFFORT = 20000000;  /* Effort allowed for any factorization */
constexpr int FACTOR_EFFORT_PER_RULE = 2000;  /* Further effort allowed per rule */
constexpr int FACTOR_SET_EFFORT = 10000;      /* Effort charged per set of states */
constexpr int CANDIDATE_MAX_PATH_RATIO = 8;   /* Path count ratio at which a candidate is skipped */
constexpr int CANDIDATE_ENTRY_WEIGHT = 16;    /* Size of an entry, in atoms */
constexpr int PRUNING_MAX_ENTRIES = 500;      /* Most entries for a test of redundancy */
constexpr int PRUNING_MAX_TYPES = 100;        /* Most types for that test */
constexpr int NAMING_MAX_SIMILAR_TYPES = 256; /* Most types of one shape that vote on a name */
constexpr int MAX_INLINED_ATOMS = 24;         /* Largest type that replaces an atom */

/* ---- Parsing and string languages ---- */

constexpr int CHART_SEARCH_COST = 16; /* Cost of a binary search, in steps scanned */
constexpr int STRING_TICKS = 40;      /* Ticks to generate one string */
/* Limit on one inclusion of structures */
constexpr int64_t STRUCTURE_TEST_TICKS = INT64_C(500000000);
/* Limit on a search without max_words */
constexpr int64_t STRING_SEARCH_TICKS = INT64_C(400000000);

/* ---- The learning driver ---- */

constexpr int SOFT_CONSTRAINT_CONFLICTS = 100; /* Conflicts before a soft constraint is dropped */
constexpr int FIRST_REPORT_INTERVAL = 20000;   /* Conflicts before the first progress report */
constexpr int VARIANT_HASH_ROUNDS = 4;         /* Rounds of color refinement in a grammar's hash */

/* ---- The rigid learner ---- */

constexpr int ARCHIVE_SPILL_BYTES = 1 << 21; /* Bytes of examples kept in memory */
constexpr int RIGID_CORE_MAX_WORK = 1 << 28; /* Term visits to minimize a conflict */
constexpr int RIGID_CORE_MIN_TRIALS = 200;   /* Deletion trials that are always allowed */
constexpr int OCCURS_MIN_MERGES = 1024;      /* Merges between two occurs checks */
constexpr int OCCURS_TERMS_PER_MERGE = 8;    /* Terms per further merge, for linear cost */

/* ---- Optimal unification ---- */

constexpr int MERGE_PARTNERS = 8; /* Frequent types that each type of a word is paired with */
constexpr int MERGE_BASE_PAIRS = 1 << 16;   /* Pairs of types that a bounded round may try */
constexpr int MERGE_PAIRS_PER_TOKEN = 2;    /* Further pairs per token */
constexpr int MERGE_RARE_PARTNERS = 1;      /* Ranks at which a type seen once can be one of them */
constexpr int EVIDENCE_CHAIN_LENGTH = 6;    /* Longest chain of equations that is followed */
constexpr float ENTRY_SMOOTHING = 1.5F;     /* Pseudocount added to entry counts */
constexpr float TOKEN_SMOOTHING = 20;       /* Pseudocount added to token counts */
constexpr double WORD_SMOOTHING = 0.1;      /* Pseudocount of words for an unseen type */
constexpr float NESTING_WEIGHT = 5;         /* Discount on the evidence of nested variables */
constexpr float NESTING_THRESHOLD = 0.2F;   /* Nesting rate at which two variables are distinct */
constexpr int FREQUENT_MIN_TOKENS = 100;    /* Tokens of a frequent variable */
constexpr float FREQUENT_MIN_SHARE = 0.03F; /* Its share of all tokens */
constexpr float FREQUENT_MERGE_SHARE = 0.01F; /* Share of its entries that a merge needs */
constexpr float DISTINCT_MERGE_SHARE = 0.5F;  /* The same, with a distinct kind of type */
constexpr int ENTRIES_PER_MERGE = 100; /* A round makes at least one merge per so many entries */
constexpr float MERGE_THRESHOLD_DECAY = 0.95F; /* Factor that lowers the evidence threshold */
constexpr int REVISION_SWEEPS = 4;         /* Passes that reassign the categories of arguments */
constexpr int REVISION_MAX_TYPE_SIZE = 32; /* Largest type that a pass considers */
constexpr int MAIN_CATEGORY_USES = 50; /* A main category has this many uses, and 1/this of all */

/* ---- The categorial learner ---- */

constexpr int CATEGORIAL_MIN_BATCH = 8;       /* Examples encoded per round, at least */
constexpr int CATEGORIAL_BATCH_DIVISOR = 8;   /* Plus those encoded so far, divided by this */
constexpr int CATEGORIAL_DEFAULT_EFFORT = 60; /* Thousands of conflicts per k */
constexpr int K_PROBE_CONFLICTS = 1000;       /* Conflicts of a quick attempt at one k */
constexpr int MAX_LINEAR_K = 8;               /* Beyond this k, first test that some k fits */
constexpr int CORE_TRIAL_CONFLICTS = 2000;    /* Conflicts to test one member of a core */
constexpr int CORE_CONFLICT_FACTOR = 20; /* Allowed slowdown of a refutation under assumptions */
constexpr int LOCAL_WORK_PER_CONFLICT = 500;   /* Local search work as long as one conflict */
constexpr int SUBPROBLEM_CONFLICT_RATIO = 2;   /* Conflicts of LNS or a relaxation, likewise */
constexpr int RELAXATION_MAX_EXAMPLES = 1000;  /* Examples of a relaxation; its cost is quadratic */
constexpr int LNS_MIN_FIXED_USES = 3;          /* Uses of an entry that LNS keeps fixed */
constexpr int SPLITS_PER_CONFLICT = 32;        /* Encoded splits that count as one conflict */
constexpr int SHARD_MODEL_CONFLICTS = 100000;  /* Conflicts for the model that guides a split */
constexpr int SHARD_PROBE_CONFLICTS = 100;     /* Conflicts to test one option of a choice */
constexpr int SHARD_MAX_PROBES = 500;          /* Choices that are tested */
constexpr int CUBES_PER_SHARD = 4;             /* Target number of cubes per shard */
constexpr int MAX_CUBES = 1 << 16;             /* Cubes of all shards */
constexpr int PORTFOLIO_FIRST_CONFLICTS = 200; /* Conflicts of the first round */
constexpr int REDUCTION_CONFLICTS = 2000;      /* Conflicts to remove accidental merges */
constexpr int LONG_STRING_PARTS = 8;           /* Parts of a bracket that make it a long string */

/* ---- Local search ---- */

constexpr int ANNEAL_TYPICAL_SWEEPS = 20;      /* Sweeps that a typical sample needs */
constexpr int ANNEAL_FALLBACK_WORK = 10000000; /* Work before flat types are tried */
constexpr int ANNEAL_WARMUP_SWEEPS = 4;        /* Sweeps before penalties rise */
constexpr int ANNEAL_RESTART_UNIT = 80;        /* Sweeps per unit of the Luby sequence */
constexpr int ANNEAL_WORK_PER_NODE = 2;        /* Estimated work per node of a derivation */
constexpr int ANNEAL_FIRST_STRINGS = 128;      /* Examples in the first batch of strings */
constexpr int ANNEAL_RARE_COUNT = 10;          /* Uses below which an entry is always revisited */
constexpr int ANNEAL_SKIP_ODDS = 8;     /* Odds against rederiving an example within bounds */
constexpr float ANNEAL_TEMPERATURE = 1; /* Scale of the noise on costs */
constexpr float PENALTY_GROWTH = 1.05F; /* Factor for a word that exceeds its bound */
constexpr float PENALTY_DECAY = 0.99F;  /* Factor for any other word */
constexpr float MAX_PENALTY = 1e5F;     /* Cap on the cost of an excess entry */
constexpr int REDERIVE_BEAM_WIDTH = 16; /* Items kept per span that is not a word */
constexpr float NEW_ATOM_COST = 0.5F;   /* Nats per atom of a new entry */
constexpr double ENTRY_DESCRIPTION_LENGTH = 6; /* Nats per entry, beyond its atoms */
constexpr int COLOR_COUNT = 8;                 /* Atoms that a coloring starts with */
constexpr int COLORING_ITERATIONS = 40;        /* Reweighting iterations of one coloring */
constexpr int COLORING_MAX_ATOMS = 64;         /* Largest type that is colored */
constexpr int MAX_COLORINGS = 4;               /* Colorings tried per refinement */
constexpr int COLORING_TARGET = 4;             /* Colors down to which merges are forced */
constexpr int REFINE_MAX_SWEEPS = 12;          /* Sweeps that shorten the description */
constexpr int REFINE_REPAIR_SWEEPS = 8;        /* Sweeps to restore the bounds */
constexpr double REFINE_REPEAT_RATIO = 0.99;   /* Length ratio that justifies another coloring */
constexpr double REFINE_SWEEP_RATIO = 0.9995;  /* Length ratio that justifies another sweep */
constexpr float REFINE_PENALTY = 30;           /* Cost of an excess entry during refinement */
constexpr float REFINE_TEMPERATURE = 0.3F;     /* Scale of the noise during refinement */

/* ---- The learner from semantic types ---- */

constexpr int TYPED_MIN_BATCH = 8;           /* Examples encoded per round, at least */
constexpr int TYPED_BATCH_DIVISOR = 2;       /* Plus those encoded so far, divided by this */
constexpr int TYPED_DEFAULT_EFFORT = 20;     /* Thousands of conflicts per k */
constexpr int TYPED_CORE_CONFLICTS = 20000;  /* Conflicts to test one member of a core */
constexpr int PHASE_CATEGORIES_PER_TYPE = 8; /* Frequent categories tried for a semantic type */
constexpr int PHASE_UNTYPED_CATEGORIES = 48; /* The same, for an unknown type */
constexpr int PHASE_BASIC_ENTRIES = 8;       /* Entries that establish a basic category */
constexpr int PHASE_MERGE_COST = 10;         /* Cost of equating two basic categories */
constexpr int PHASE_ENTRY_COST = 100;        /* Cost of a new entry, plus its category's rank */
constexpr int PHASE_SLASH_COST = 300;        /* Cost of making a basic category a functor */
constexpr int PHASE_CLASH_COST = 400;        /* Cost of equating two different functors */
constexpr int PHASE_RARE_COST = 500;         /* Cost of a rare category, and of each argument */

/* ---- The phrase-structure learners ---- */

constexpr int RULES_MIN_BATCH = 1;                 /* Examples encoded per round, at least */
constexpr int RULES_BATCH_DIVISOR = 10;            /* Plus those encoded so far, divided by this */
constexpr int RULES_DEFAULT_EFFORT = 50;           /* Thousands of conflicts per number of rules */
constexpr int RULES_CORE_CONFLICTS = 5000;         /* Conflicts to test one member of a core */
constexpr int RULES_CORE_MAX_UNDECIDED = 32;       /* Undecided tests before a core is accepted */
constexpr int RULES_SKELETON_CONFLICTS = 20000;    /* Conflicts to find contexts for a skeleton */
constexpr int RULES_FIRST_CONFLICTS = 2000;        /* Conflicts of the first round */
constexpr int RULES_CONFLICTS_BEFORE_GREEDY = 200; /* Conflicts before the greedy search runs */
constexpr int RULES_MAX_CLOSURE = 64; /* Most rules for the cubic encoding of negatives */
constexpr int GREEDY_CONFLICTS_PER_RESTART = 100; /* Conflicts that count as one restart */
constexpr int GREEDY_RESTARTS = 16;               /* Restarts for the first hypothesis */
constexpr int GREEDY_FREQUENT_RULES = 4;          /* Frequent rules that each rule is paired with */
constexpr int GREEDY_SMOOTHING = 32;      /* Occurrences at which a nonterminal has half weight */
constexpr int GREEDY_NEIGHBORS = 32;      /* Partners of a rule when there is no evidence */
constexpr int GREEDY_MAX_PAIRS = 100000;  /* Pairs beyond which a rule has one partner */
constexpr int GREEDY_MAX_FAILURES = 1000; /* Consecutive failed merges */
constexpr int GREEDY_SPLIT_DIVISOR = 8;   /* A restart splits one in this many nonterminals */

/* ---- The version space ---- */

constexpr int CLASSIFY_CACHE_SIZE = 16;           /* Hypotheses kept for later queries */
constexpr int CLASSIFY_FIRST_CONFLICTS = 2000;    /* Conflicts per query in the first round */
constexpr int CLASSIFY_SECOND_CONFLICTS = 50000;  /* In the second; the third has no limit */
constexpr int CLASSIFY_SEARCHES_PER_SOLVER = 512; /* Searches before the solver is rebuilt */
constexpr int EXTENSION_MAX_STEPS = 200;      /* Backtracking steps to extend a cached hypothesis */
constexpr int DESCENT_QUERIES_PER_LA = 60;    /* Member queries that cost as much as one LA */
constexpr int MINIMAL_WITNESS_WORDS = 10;     /* Longest string that compares two hypotheses */
constexpr int GRAMMARS_BEFORE_DESCENT = 1000; /* Partial grammars listed before a descent */
constexpr int FEASIBILITY_INTERVAL = 50;      /* Partial grammars per feasibility test */
constexpr int FEASIBILITY_CONFLICTS = 1000;   /* Conflicts of one such test */
constexpr int FEASIBILITY_RESET_ENTRIES = 5000;  /* Entries queried before its solver is rebuilt */
constexpr int BOUNDARY_BATCH_SIZE = 1 << 15;     /* Expressions classified in one parallel run */
constexpr int BOUNDARY_WEIGHT_BLOCK = 4096;      /* GMP integers allocated together */
constexpr int BEHAVIOR_MAX_READINGS = 64;        /* Readings beyond which a phrase counts as open */
constexpr int COMMITTEE_OUT_MEMBERS = 32;        /* Members of OUT(D) in the committee */
constexpr int COMMITTEE_MAX_LISTED = 512;        /* Members that those are sampled from */
constexpr int COMMITTEE_LISTING_TICKS = 5000000; /* Limit on listing them */
constexpr int COMMITTEE_WITNESSES_PER_LENGTH = 8; /* Searches against unanimous votes */
constexpr int COMMITTEE_RESERVOIR_SIZE = 128;     /* Candidate questions per reservoir and length */
constexpr int SUMMARY_TICKS = 5000000;            /* Work to describe what LA adds to the sample */
constexpr int SUMMARY_TICKS_PER_EXAMPLE = 200;    /* Further work for each example */
constexpr int TRACE_MAX_TYPE_ATOMS = 200;         /* Atoms after which a traced type is truncated */

/* ---- Identification in the limit ---- */

constexpr int POSITIVE_PROBES = 100;            /* Sampled members that measure convergence */
constexpr int MAX_NEGATIVE_PROBES = 100;        /* Non-members, likewise */
constexpr int CONVERGENCE_CACHE_SIZE = 16;      /* Recent hypotheses tried before a search */
constexpr int CONVERGENCE_DEFAULT_EFFORT = 300; /* Millions of ticks per example */
constexpr int CONVERGENCE_PSI_EFFORT = 2;       /* Millions of ticks per minimal hypothesis */
constexpr int ONLINE_STRING_EFFORT = 20;        /* The same for the online learner, on strings */
constexpr int SAMPLER_EXTRA_WORDS = 2;          /* Words beyond the longest covering sentence */
constexpr int TELLTALE_QUERY_CONFLICTS = 2000; /* Conflicts to test whether an example is implied */
constexpr int TELLTALE_EXTRA_WORDS = 6;        /* Words beyond the shortest member that LA lacks */
constexpr int TELLTALE_MAX_IMPLIED = 200; /* Consecutive implied samples before LA is computed */

#endif
