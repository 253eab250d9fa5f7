/* Draws languages and emits pictures. */
#ifndef CLI_PICTURES_H
#define CLI_PICTURES_H

#include "cli/command.h"
#include "roughcat/language.h"

/* Honours --json, and refuses to write PNG or PDF into JSON or to a terminal. */
void emit_picture(invocation *cli, const rc_text *picture, rc_format format);

/* Its automaton at `level`, or the bare trees of a sample, which can be text or LaTeX too. */
rc_text *draw_language(const invocation *cli, rc_language *language, rc_level level,
                       rc_format format);

#endif
