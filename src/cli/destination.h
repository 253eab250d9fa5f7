/* Checked writes to standard output, and atomic ones to files. */
#ifndef CLI_DESTINATION_H
#define CLI_DESTINATION_H

#include "cli/support.h"

/* If it is closed before it is committed, the file at its path is as it was. */
typedef struct destination destination;

/* NULL and "-" mean standard output. */
destination *destination_open(const char *path);

/* The path after following symbolic links in its last component, also to an absent file. */
char *resolve_links(memory_arena *arena, const char *path);

/* Whether `path` ends in a slash or is an existing directory. False for NULL. */
bool names_directory(const char *path);

/* Whether destination_open would replace a file, and not write to standard output or a device. */
bool names_regular_file(const char *path);

/* Fails if `path` is a directory or lacks write permission, before any work is done. */
void destination_check(const char *path);

void destination_write(destination *output, const char *bytes, size_t length);
void destination_flush(destination *output);
void destination_commit(destination *output);

/* Frees `out`, which may be nullptr. */
void destination_close(destination *output);
void close_all_destinations(void);

void write_file(const char *path, const rc_text *text);

/* Returns the errno of the first failed flush of standard output, or 0. */
int flush_standard_output(void);

/* Call it before and after each operation on an output that can block. */
void advance_write_sequence(void);

/* Odd during such an operation. Safe in a signal handler. */
unsigned get_write_sequence(void);

/* For a signal handler that ends the process. It calls only unlink, which is safe there. */
void remove_temporary_files(void);

#endif
