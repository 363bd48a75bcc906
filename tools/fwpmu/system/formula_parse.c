// SPDX-License-Identifier: GPL-2.0
/*
 * From text to steps.  The first fault is kept; after it the scanner gives
 * only ends, so that every loop stops and callers need not check.
 */
#include <ctype.h>
#include <math.h>

#include "system/formula.h"
#include "system/text.h"

#define TIMEBASE_HZ	512e6

enum token { END, NUMBER, WORD, SIGN };

/**
 * struct parser - a place in a formula
 * @formula: the steps so far
 * @text: all of it
 * @start: of the present token
 * @next: its end
 * @token: its kind
 * @word: its text; a name is without its escapes, and has '/' for '@'
 * @catalog: the dialect is a 24x7 catalog's
 * @depth: of nesting
 * @fault: the first one
 */
struct parser {
	struct formula *formula;
	const char *text, *start, *next;
	enum token token;
	char word[FORMULA_LENGTH_MAX + 1];
	bool catalog;
	unsigned int depth;
	char *fault;
};

struct spelling {
	const char *text;
	enum operation op;
	unsigned int level;
};

/* perf's order: a higher level binds more tightly. */
static const struct spelling infix[] = {
	{ "|", OP_OR, 1 }, { "^", OP_XOR, 2 }, { "&", OP_AND, 3 },
	{ "<", OP_LESS, 4 }, { ">", OP_GREATER, 4 }, { "+", OP_ADD, 5 }, { "-", OP_SUBTRACT, 5 },
	{ "*", OP_MULTIPLY, 6 }, { "/", OP_DIVIDE, 6 }, { "%", OP_REMAINDER, 6 }, {}
};

static const struct spelling functions[] = {
	{ "min", OP_MIN, 0 }, { "max", OP_MAX, 0 }, { "d_ratio", OP_RATIO, 0 },
	{ "has_event", OP_HAS_EVENT, 0 }, {}
};

static const struct spelling postfix[] = {
	{ "+", OP_ADD, 0 }, { "-", OP_SUBTRACT, 0 }, { "*", OP_MULTIPLY, 0 }, { "/", OP_DIVIDE, 0 },
	{ "mod", OP_MODULO, 0 }, { "rem", OP_REMAINDER, 0 }, { "sqr", OP_ROOT, 0 },
	{ "x^y", OP_POWER, 0 }, {}
};

static const struct spelling *spelled(const struct spelling *table, const char *word)
{
	for (; table->text; table++)
		if (!strcmp(table->text, word))
			return table;
	return NULL;
}

__printf(2, 3) static void fault(struct parser *p, const char *fmt, ...)
{
	char *cause __autofree = NULL;
	va_list args;

	va_start(args, fmt);
	cause = xvasprintf(fmt, args);
	va_end(args);
	if (!p->fault)
		p->fault = xasprintf("at character %td: %s", p->start - p->text + 1, cause);
	p->token = END;
	p->word[0] = '\0';
}

static void unexpected(struct parser *p, const char *wanted)
{
	if (p->token == END)
		fault(p, "the formula ends where %s should be", wanted);
	else
		fault(p, "found '%.40s' where %s should be", p->word, wanted);
}

/* An event with terms is PMU@TERMS@, in which perf wants ',', '=' and '-' escaped. */
static void scan_name(struct parser *p)
{
	const char *c = p->start;
	char *out = p->word;
	bool inside = false;

	for (; isgraph((unsigned char)*c); c++) {
		if (*c == '\\' && isgraph((unsigned char)c[1])) {
			*out++ = *++c;
		} else if (*c == '@') {
			*out++ = '/';
			inside = !inside;
		} else if (inside || isalnum((unsigned char)*c) || strchr("_.:?#", *c) ||
			   (*c == '-' && p->catalog && c - p->start == 5 &&
			    starts_with(p->start, "delta"))) {
			*out++ = *c;
		} else {
			break;
		}
	}
	*out = '\0';
	p->next = c;
	p->token = WORD;
	if (inside)
		fault(p, "the event '%.40s' lacks its closing '@'", p->word);
}

static void take_text(struct parser *p, enum token token, size_t len)
{
	p->token = token;
	memcpy(p->word, p->start, len);
	p->word[len] = '\0';
	p->next = p->start + len;
}

static void scan(struct parser *p)
{
	unsigned char first;
	char *end;

	if (p->fault)
		return;
	p->start = p->next + strspn(p->next, " \t\r\n");
	first = *p->start;
	if (!first) {
		take_text(p, END, 0);
	} else if (isdigit(first) || (first == '.' && isdigit((unsigned char)p->start[1]))) {
		double number = strtod(p->start, &end);

		take_text(p, NUMBER, end - p->start);
		if (!isfinite(number))
			fault(p, "the number is too large");
	} else if (p->catalog && starts_with(p->start, "x^y")) {
		take_text(p, WORD, 3);
	} else if (isalpha(first) || first == '_' || first == '#') {
		scan_name(p);
	} else if (isgraph(first)) {
		take_text(p, SIGN, 1);
	} else {
		fault(p, "the byte %#x is not part of any formula", first);
	}
}

static bool accept(struct parser *p, const char *word)
{
	if (strcmp(p->word, word))
		return false;
	scan(p);
	return true;
}

static void expect(struct parser *p, const char *word)
{
	char *quoted __autofree = xasprintf("'%s'", word);

	if (!accept(p, word))
		unexpected(p, quoted);
}

static unsigned int emit(struct parser *p, enum operation op, unsigned int a, unsigned int b,
			 unsigned int c)
{
	return formula_append(p->formula, (struct step){ .op = op, .operand = { a, b, c } });
}

static unsigned int emit_number(struct parser *p, double number)
{
	return formula_append(p->formula, (struct step){ .op = OP_NUMBER, .number = number });
}

static unsigned int emit_name(struct parser *p, enum operation op, const char *name)
{
	return formula_append(p->formula, (struct step){ .op = op, .name = xstrdup(name) });
}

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
	fault(p, "no catalog defines %.40s, and the formula counts no cycles to tell it by", p->word);
	return 0;
}

static unsigned int emit_word(struct parser *p)
{
	const char *word = p->word;

	if (!strcmp(word, p->catalog ? "delta-seconds" : "duration_time"))
		return emit(p, OP_SECONDS, 0, 0, 0);
	if (*word == '#')
		fault(p, "perf's literal %.40s is not supported", word);
	if (!p->catalog)
		return emit_name(p, OP_NAME, word);

	if (!strcmp(word, "delta-timebase")) {
		unsigned int seconds = emit(p, OP_SECONDS, 0, 0, 0);

		return emit(p, OP_MULTIPLY, seconds, emit_number(p, TIMEBASE_HZ), 0);
	}
	if (ends_with(word, "_Freq"))
		return emit_frequency(p);
	return emit_name(p, OP_NAME, !strcmp(word, "delta-cycles") ? "CYCLES_EVENT" :
			 !strcmp(word, "delta-instructions") ? "INSTRUCTIONS_EVENT" : word);
}

static unsigned int parse_leaf(struct parser *p)
{
	unsigned int step = 0;

	if (p->token == NUMBER)
		step = emit_number(p, strtod(p->word, NULL));
	else if (p->token == WORD && strcmp(p->word, "if") && strcmp(p->word, "else"))
		step = emit_word(p);
	else
		unexpected(p, "a number or a name");
	scan(p);
	return step;
}

static unsigned int parse_expression(struct parser *p);

static unsigned int parse_call(struct parser *p)
{
	const struct spelling *function = spelled(functions, p->word);
	unsigned int step;

	if (!function) {
		fault(p, "there is no function '%.40s'; there are min, max, d_ratio and has_event",
		      p->word);
		return 0;
	}
	scan(p);
	expect(p, "(");
	if (function->op == OP_HAS_EVENT) {
		if (p->token != WORD)
			unexpected(p, "an event");
		step = emit_name(p, OP_HAS_EVENT, p->word);
		scan(p);
	} else {
		step = parse_expression(p);
		expect(p, ",");
		step = emit(p, function->op, step, parse_expression(p), 0);
	}
	expect(p, ")");
	return step;
}

static unsigned int nested(struct parser *p, unsigned int (*parse)(struct parser *p))
{
	unsigned int step;

	if (p->depth == FORMULA_DEPTH_MAX) {
		fault(p, "it is nested more than %d deep", FORMULA_DEPTH_MAX);
		return 0;
	}
	p->depth++;
	step = parse(p);
	p->depth--;
	return step;
}

static unsigned int parse_operand(struct parser *p)
{
	unsigned int step;

	if (accept(p, "-"))
		return emit(p, OP_NEGATE, nested(p, parse_operand), 0, 0);
	if (accept(p, "!"))
		return emit(p, OP_NOT, nested(p, parse_operand), 0, 0);
	if (accept(p, "(")) {
		step = nested(p, parse_expression);
		expect(p, ")");
		return step;
	}
	if (p->token == WORD && p->next[strspn(p->next, " ")] == '(')
		return nested(p, parse_call);
	return parse_leaf(p);
}

static unsigned int parse_binary(struct parser *p, unsigned int level)
{
	unsigned int left = parse_operand(p);
	const struct spelling *sign;

	while ((sign = spelled(infix, p->word)) && sign->level >= level) {
		scan(p);
		left = emit(p, sign->op, left, parse_binary(p, sign->level + 1), 0);
	}
	return left;
}

static unsigned int parse_expression(struct parser *p)
{
	unsigned int value = parse_binary(p, 0), condition;

	if (!accept(p, "if"))
		return value;
	condition = parse_binary(p, 0);
	expect(p, "else");
	return emit(p, OP_IF, condition, value, nested(p, parse_expression));
}

static unsigned int parse_infix(struct parser *p)
{
	unsigned int step = parse_expression(p);

	if (p->token != END)
		unexpected(p, "an operator");
	return step;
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
			fault(p, "'%s' needs %u value%s before it", p->word, wanted, plural(wanted));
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
			scan(p);
		if (depth > FORMULA_DEPTH_MAX)
			fault(p, "more than %d values are waiting", FORMULA_DEPTH_MAX);
	}
	if (depth != 1)
		fault(p, "the formula ends with %u values, not one", depth);
	return depth ? stack[0] : 0;
}

bool formula_is_postfix(const char *text)
{
	struct strings words __autostrings = strings_split(text, " \t");

	return words.count > 1 && !strchr(text, '(') && postfix_operands(words.item[words.count - 1]);
}

static char *parse(struct formula *formula, const char *text, bool catalog)
{
	struct parser p = { .formula = formula, .text = text, .next = text, .catalog = catalog };

	*formula = (struct formula){};
	if (strlen(text) > FORMULA_LENGTH_MAX)
		return xasprintf("the formula is longer than %d characters", FORMULA_LENGTH_MAX);
	scan(&p);
	formula->result = catalog && formula_is_postfix(text) ? parse_postfix(&p) : parse_infix(&p);
	return p.fault;
}

char *formula_parse(struct formula *formula, const char *text)
{
	return parse(formula, text, false);
}

char *formula_parse_catalog(struct formula *formula, const char *text)
{
	return parse(formula, text, true);
}
