// SPDX-License-Identifier: GPL-2.0
/* The one evaluator.  Operands come before their steps, so one pass does it. */
#include <math.h>

#include "lib/model/formula.h"

unsigned int operand_count(enum operation op)
{
	return op < OP_NEGATE ? 0 : op < OP_ADD ? 1 : op < OP_IF ? 2 : 3;
}

unsigned int formula_append(struct formula *formula, struct step step)
{
	push(formula->step, formula->count, step);
	return formula->count - 1;
}

void formula_free(struct formula *formula)
{
	while (formula->count)
		free(formula->step[--formula->count].name);
	free(formula->step);
	formula->step = NULL;
}

static double calculate(enum operation op, double a, double b)
{
	switch (op) {
	case OP_NEGATE:
		return -a;
	case OP_NOT:
		return !a;
	case OP_ROOT:
		return sqrt(a);
	case OP_ADD:
		return a + b;
	case OP_SUBTRACT:
		return a - b;
	case OP_MULTIPLY:
		return a * b;
	case OP_DIVIDE:
		return b ? a / b : NAN;
	case OP_RATIO:
		return b ? a / b : 0;
	case OP_REMAINDER:
		return fmod(trunc(a), trunc(b));
	case OP_MODULO:
		return b ? a - b * floor(a / b) : NAN;
	case OP_POWER:
		return pow(a, b);
	case OP_LESS:
		return a < b;
	case OP_GREATER:
		return a > b;
	case OP_AND:
		return a && b;
	case OP_OR:
		return a || b;
	case OP_XOR:
		return !a != !b;
	case OP_MIN:
		return fmin(a, b);
	case OP_MAX:
		return fmax(a, b);
	default:
		return NAN;
	}
}

double operate(enum operation op, double a, double b, double c)
{
	double result;

	if (op == OP_IF)
		return isnan(a) ? NAN : a ? b : c;
	if (isnan(a) || (operand_count(op) > 1 && isnan(b)))
		return NAN;
	result = calculate(op, a, b);
	return isfinite(result) ? result : NAN;
}

double formula_value(const struct formula *formula, const double *column, double seconds)
{
	/* A report comes here for each place, figure and interval. */
	static double *value;
	static size_t room;

	if (room < formula->count) {
		free(value);
		room = formula->count;
		value = xcalloc(room, sizeof(*value));
	}
	for (unsigned int i = 0; i < formula->count; i++) {
		const struct step *step = &formula->step[i];
		const unsigned int *operand = step->operand;

		if (step->op == OP_NUMBER)
			value[i] = step->number;
		else if (step->op == OP_SECONDS)
			value[i] = seconds;
		else if (step->op == OP_COLUMN)
			value[i] = column[operand[0]];
		else
			value[i] = operate(step->op, value[operand[0]], value[operand[1]],
					   value[operand[2]]);
	}
	return value[formula->result];
}
