// SPDX-License-Identifier: GPL-2.0
/*
 * From text to steps.  The first fault is kept; after it the scanner gives
 * only ends, so that every loop stops and callers need not check.
 */
#include <ctype.h>
#include <math.h>

#include "lib/model/parser.h"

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

void parser_fault(struct parser *p, const char *fmt, ...)
{
	char *cause __autofree = cleaned(formatted(fmt));

	if (!p->fault)
		p->fault = xasprintf("at character %td: %s", p->start - p->text + 1, cause);
	p->token = END;
	p->word[0] = '\0';
}

static void unexpected(struct parser *p, const char *wanted)
{
	if (p->token == END)
		parser_fault(p, "the formula ends where %s should be", wanted);
	else
		parser_fault(p, "found '%.40s' where %s should be", p->word, wanted);
}

/* A name may have any character beyond ASCII. */
static bool is_letter(unsigned char c)
{
	return isalpha(c) || !isascii(c);
}

static bool is_visible(unsigned char c)
{
	return isgraph(c) || !isascii(c);
}

/* An event with terms is PMU@TERMS@, in which perf wants ',', '=' and '-' escaped. */
static void scan_name(struct parser *p)
{
	const char *c = p->start, *stem = c;
	char *out = p->word;
	bool inside = false;

	for (const char *const *known = p->dialect->stems; known && *known; known++)
		if (starts_with(c, *known))
			stem = c + strlen(*known);
	for (; is_visible(*c); c++) {
		if (*c == '\\' && is_visible(c[1])) {
			*out++ = *++c;
		} else if (*c == '@') {
			*out++ = '/';
			inside = !inside;
		} else if (inside || is_letter(*c) || strchr("0123456789_.:?#", *c) || c < stem) {
			*out++ = *c;
		} else {
			break;
		}
	}
	*out = '\0';
	p->next = c;
	p->token = WORD;
	if (inside)
		parser_fault(p, "the event '%.40s' lacks its closing '@'", p->word);
}

static void take_text(struct parser *p, enum token token, size_t len)
{
	p->token = token;
	memcpy(p->word, p->start, len);
	p->word[len] = '\0';
	p->next = p->start + len;
}

void parser_scan(struct parser *p)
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
			parser_fault(p, "the number is too large");
	} else if (is_letter(first) || first == '_' || first == '#') {
		scan_name(p);
	} else if (isgraph(first)) {
		take_text(p, SIGN, 1);
	} else {
		parser_fault(p, "the byte %#x is not part of any formula", first);
	}
}

static bool accept(struct parser *p, const char *word)
{
	if (strcmp(p->word, word))
		return false;
	parser_scan(p);
	return true;
}

static void expect(struct parser *p, const char *word)
{
	char *quoted __autofree = xasprintf("'%s'", word);

	if (!accept(p, word))
		unexpected(p, quoted);
}

static unsigned int perf_word(struct parser *p)
{
	if (!strcmp(p->word, "duration_time"))
		return emit(p, OP_SECONDS, 0, 0, 0);
	if (!strcmp(p->word, "NaN"))
		return emit_number(p, NAN);
	return emit_name(p, OP_NAME, p->word);
}

unsigned int parse_leaf(struct parser *p)
{
	unsigned int step = 0;

	if (p->token == WORD && *p->word == '#')
		parser_fault(p, "perf's literal %.40s is not supported", p->word);
	else if (p->token == NUMBER)
		step = emit_number(p, strtod(p->word, NULL));
	else if (p->token == WORD && strcmp(p->word, "if") && strcmp(p->word, "else"))
		step = p->dialect->word(p);
	else
		unexpected(p, "a number or a name");
	parser_scan(p);
	return step;
}

static unsigned int parse_expression(struct parser *p);

static unsigned int parse_call(struct parser *p)
{
	const struct spelling *function = spelled(functions, p->word);
	unsigned int step;

	if (!function) {
		parser_fault(p, "there is no function '%.40s'; there are min, max, d_ratio and has_event",
			     p->word);
		return 0;
	}
	parser_scan(p);
	expect(p, "(");
	if (function->op == OP_HAS_EVENT) {
		if (p->token != WORD)
			unexpected(p, "an event");
		step = emit_name(p, OP_HAS_EVENT, p->word);
		parser_scan(p);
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
		parser_fault(p, "it is nested more than %d deep", FORMULA_DEPTH_MAX);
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
		parser_scan(p);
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

char *parse_dialect(struct formula *formula, const char *text, const struct dialect *dialect)
{
	struct parser p = { .formula = formula, .text = text, .next = text, .dialect = dialect };

	*formula = (struct formula){};
	if (strlen(text) > FORMULA_LENGTH_MAX)
		return xasprintf("the formula is longer than %d characters", FORMULA_LENGTH_MAX);
	parser_scan(&p);
	formula->result = (dialect->whole ?: parse_infix)(&p);
	return p.fault;
}

char *formula_parse(struct formula *formula, const char *text)
{
	return parse_dialect(formula, text, &(struct dialect){ .word = perf_word });
}
