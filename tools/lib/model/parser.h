/* SPDX-License-Identifier: GPL-2.0 */
/* From text to formulas: perf's expressions, and what another dialect builds on. */
#ifndef MODEL_PARSER_H
#define MODEL_PARSER_H

#include "lib/model/formula.h"

/* Returns NULL, or the place and cause of a fault as a string to free.  Free @formula either way. */
char *formula_parse(struct formula *formula, const char *text);

enum token { END, NUMBER, WORD, SIGN };

/**
 * struct parser - a place in a formula
 * @formula: the steps so far
 * @text: all of it
 * @start: of the present token
 * @next: its end
 * @token: its kind
 * @word: its text; a name is without its escapes, and has '/' for '@'
 * @dialect: of the formula
 * @depth: of nesting
 * @fault: the first one
 */
struct parser {
	struct formula *formula;
	const char *text, *start, *next;
	enum token token;
	char word[FORMULA_LENGTH_MAX + 1];
	const struct dialect *dialect;
	unsigned int depth;
	char *fault;
};

/**
 * struct dialect - how formulas differ from perf's
 * @stems: beginnings of words that have signs in them, then NULL; optional
 * @word: emit the steps for the present word
 * @whole: parse the whole formula; infix by default
 */
struct dialect {
	const char *const *stems;
	unsigned int (*word)(struct parser *p);
	unsigned int (*whole)(struct parser *p);
};

char *parse_dialect(struct formula *formula, const char *text, const struct dialect *dialect);
__printf(2, 3) void parser_fault(struct parser *p, const char *fmt, ...);
/* Go on to the next token. */
void parser_scan(struct parser *p);
/* A number or a word */
unsigned int parse_leaf(struct parser *p);

struct spelling {
	const char *text;
	enum operation op;
	unsigned int level;
};

static inline const struct spelling *spelled(const struct spelling *table, const char *word)
{
	for (; table->text; table++)
		if (!strcmp(table->text, word))
			return table;
	return NULL;
}

static inline unsigned int emit(struct parser *p, enum operation op, unsigned int a,
				unsigned int b, unsigned int c)
{
	return formula_append(p->formula, (struct step){ .op = op, .operand = { a, b, c } });
}

static inline unsigned int emit_number(struct parser *p, double number)
{
	return formula_append(p->formula, (struct step){ .op = OP_NUMBER, .number = number });
}

static inline unsigned int emit_name(struct parser *p, enum operation op, const char *name)
{
	return formula_append(p->formula, (struct step){ .op = op, .name = xstrdup(name) });
}

#endif /* MODEL_PARSER_H */
