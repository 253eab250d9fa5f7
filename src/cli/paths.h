/* The checks of a command's input and output paths, before any work. */
#ifndef CLI_PATHS_H
#define CLI_PATHS_H

#include "cli/command.h"

/* Fails if an output cannot be written, if it is the same file as an input or another output, or
 * if standard input would be read twice. */
void check_paths(const invocation *cli);

#endif
