/* All of libroughcat. Start with context.h, which explains ownership and errors. */
#ifndef ROUGHCAT_ROUGHCAT_H
#define ROUGHCAT_ROUGHCAT_H

#include "roughcat/algebra.h"
#include "roughcat/categorial.h"
#include "roughcat/census.h"
#include "roughcat/cfg.h"
#include "roughcat/context.h"
#include "roughcat/draw.h"
#include "roughcat/language.h"
#include "roughcat/learn.h"
#include "roughcat/operations.h"
#include "roughcat/parse.h"
#include "roughcat/rigid.h"
#include "roughcat/semantics.h"
#include "roughcat/space.h"
#include "roughcat/strings.h"
#include "roughcat/typed.h"

#endif
