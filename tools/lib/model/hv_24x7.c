// SPDX-License-Identifier: GPL-2.0
/* The formulas of a 24x7 catalog: their own words, and postfix. */
#include "lib/model/hv_24x7.h"
#include "lib/model/parser.h"

#define TIMEBASE_HZ	512e6

static const struct spelling postfix[] = {
	{ "+", OP_ADD, 0 }, { "-", OP_SUBTRACT, 0 }, { "*", OP_MULTIPLY, 0 }, { "/", OP_DIVIDE, 0 },
	{ "mod", OP_MODULO, 0 }, { "rem", OP_REMAINDER, 0 }, { "sqr", OP_ROOT, 0 },
	{ "x^y", OP_POWER, 0 }, {}
};

/*
 * No catalog defines PB_Freq and its like.  Each stands beside the counter of
 * its own clock, and is that counter's rate.
 */
static unsigned int emit_frequency(struct parser *p)
{
	struct strings words __autostrings = strings_split(p->text, " \t()+-*/");

	for (size_t i = 0; i < words.count; i++) {
		if (strstr(words.item[i], "_CYC")) {
			unsigned int cycles = emit_name(p, OP_NAME, words.item[i]);

			return emit(p, OP_DIVIDE, cycles, emit(p, OP_SECONDS, 0, 0, 0), 0);
		}
	}
	parser_fault(p, "no catalog defines %.40s, and the formula counts no cycles to tell it by", p->word);
	return 0;
}

static unsigned int catalog_word(struct parser *p)
{
	const char *word = p->word;

	if (!strcmp(word, "delta-seconds"))
		return emit(p, OP_SECONDS, 0, 0, 0);
	if (!strcmp(word, "delta-timebase")) {
		unsigned int seconds = emit(p, OP_SECONDS, 0, 0, 0);

		return emit(p, OP_MULTIPLY, seconds, emit_number(p, TIMEBASE_HZ), 0);
	}
	if (ends_with(word, "_Freq"))
		return emit_frequency(p);
	return emit_name(p, OP_NAME, !strcmp(word, "delta-cycles") ? "CYCLES_EVENT" :
			 !strcmp(word, "delta-instructions") ? "INSTRUCTIONS_EVENT" : word);
}

/* How many values a postfix word wants on the stack */
static unsigned int postfix_operands(const char *word)
{
	const struct spelling *sign = spelled(postfix, word);

	return sign ? operand_count(sign->op) :
	       !strcmp(word, "dup") ? 1 : !strcmp(word, "swp") ? 2 : !strcmp(word, "rot") ? 3 : 0;
}

static unsigned int parse_postfix(struct parser *p)
{
	unsigned int stack[FORMULA_DEPTH_MAX + 1], depth = 0;

	while (p->token != END) {
		const struct spelling *sign = spelled(postfix, p->word);
		unsigned int wanted = postfix_operands(p->word), *first, moved;

		if (wanted > depth) {
			parser_fault(p, "'%s' needs %u value%s before it", p->word, wanted,
				     plural(wanted));
			break;
		}
		first = stack + depth - wanted;
		if (!wanted) {
			stack[depth++] = parse_leaf(p);
		} else if (sign) {
			*first = emit(p, sign->op, *first, stack[depth - 1], 0);
			depth -= wanted - 1;
		} else if (wanted == 1) {
			stack[depth++] = *first;
		} else {
			/* As in Forth: the deepest of them comes to the top. */
			moved = *first;
			memmove(first, first + 1, (wanted - 1) * sizeof(*first));
			stack[depth - 1] = moved;
		}
		if (wanted)
			parser_scan(p);
		if (depth > FORMULA_DEPTH_MAX)
			parser_fault(p, "more than %d values are waiting", FORMULA_DEPTH_MAX);
	}
	if (depth != 1)
		parser_fault(p, "the formula ends with %u values, not one", depth);
	return depth ? stack[0] : 0;
}

bool formula_is_postfix(const char *text)
{
	struct strings words __autostrings = strings_split(text, " \t");

	return words.count > 1 && !strchr(text, '(') && postfix_operands(words.item[words.count - 1]);
}

static char *parse_catalog(struct formula *formula, const char *text)
{
	return parse_dialect(formula, text, &(struct dialect){
		.stems = (const char *const []){ "delta-", "x^y", NULL },
		.word = catalog_word,
		.whole = formula_is_postfix(text) ? parse_postfix : NULL,
	});
}

char *library_add_catalog_formula(struct library *library, const char *name, const char *text,
				  const char *unit, const char *description)
{
	return library_add_one(library, json_pack("{s:s s:s s:s+ s:s s:s}", "MetricName", name,
						  "MetricExpr", text, "ScaleUnit", "1 ", unit,
						  "BriefDescription", description, "Unit", "hv_24x7"),
			       "the 24x7 catalog", parse_catalog);
}
