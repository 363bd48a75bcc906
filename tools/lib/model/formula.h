/* SPDX-License-Identifier: GPL-2.0 */
/* Formulas as steps, and what they come to. */
#ifndef MODEL_FORMULA_H
#define MODEL_FORMULA_H

#include "lib/base/list.h"

#define FORMULA_LENGTH_MAX	8192
/* Parentheses, signs and conditions within each other; values on a postfix stack */
#define FORMULA_DEPTH_MAX	64

enum operation {
	OP_NUMBER, OP_SECONDS, OP_COLUMN,
	/* Only until a formula is fitted to a sheet */
	OP_NAME, OP_HAS_EVENT,
	OP_NEGATE, OP_NOT, OP_ROOT,
	OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_RATIO, OP_REMAINDER, OP_MODULO, OP_POWER,
	OP_LESS, OP_GREATER, OP_AND, OP_OR, OP_XOR, OP_MIN, OP_MAX,
	/* Its operands are the condition, then the value if it holds, then the other. */
	OP_IF,
};

/* One operation */
struct step {
	enum operation op;
	unsigned int operand[3];	/* earlier steps; for OP_COLUMN the first is the column */
	double number;			/* for OP_NUMBER */
	char *name;			/* a metric, or an event as "NAME" or "pmu/NAME,terms/" */
};

/* The result is that of step @result. */
struct formula {
	struct step *step;
	unsigned int count;
	unsigned int result;
};

void formula_free(struct formula *formula);

unsigned int operand_count(enum operation op);
/* Returns the new step's index. */
unsigned int formula_append(struct formula *formula, struct step step);
/* One operation on known operands.  NAN stands for no value, and spreads. */
double operate(enum operation op, double a, double b, double c);
double formula_value(const struct formula *formula, const double *column, double seconds);

#endif /* MODEL_FORMULA_H */
