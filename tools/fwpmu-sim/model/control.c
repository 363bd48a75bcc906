// SPDX-License-Identifier: GPL-2.0
/* A file of the simulator as a line of a scenario: checking it before it is written. */
#include <ctype.h>
#include <limits.h>

#include "fwpmu-sim/model/control.h"
#include "lib/base/file.h"

bool parse_status(const char *text, long *status)
{
	bool negative = *text == '-';
	u64 value;

	if (!parse_u64(text + negative, &value) || value > INT_MAX)
		return false;
	*status = negative ? -(long)value : (long)value;
	return true;
}

char *cpu_problem(u64 cpu)
{
	if (file_exists("%s/devices/system/cpu/cpu%llu", sysfs(), cpu))
		return NULL;
	return xasprintf("there is no CPU %llu", cpu);
}

/* Numbers are written again, since the kernel would take 010 for octal. */
static char *take_number(const char *kind, const char *word, struct strings *taken)
{
	u64 least = 0, most = U64_MAX, value;

	if (isdigit((unsigned char)*kind) && sscanf(kind, "%llu..%llu", &least, &most) != 2)
		abort();
	if (!parse_u64(word, &value) || value < least || value > most)
		return most == U64_MAX ? xasprintf("'%.40s' is not a whole number", word) :
		       xasprintf("'%.40s' is not a whole number from %llu to %llu", word, least, most);
	strings_addf(taken, "%llu", value);
	return strcmp(kind, "CPU") ? NULL : cpu_problem(value);
}

static char *take(const char *kind, const char *word, struct strings *taken)
{
	struct strings choices __autostrings = strings_split(kind, "|");
	char *lower;
	long status;
	u64 value;

	if (isdigit((unsigned char)*kind) || !strcmp(kind, "N") || !strcmp(kind, "CPU"))
		return take_number(kind, word, taken);
	if (!strcmp(kind, "CODE")) {
		if (!parse_status(word, &status))
			return xasprintf("'%.40s' is not a firmware status, such as -1 or 9900", word);
		strings_addf(taken, "%ld", status);
		return NULL;
	}
	if (!strcmp(kind, "HEX") && (!parse_hex(word, &value) || value > U16_MAX))
		return xasprintf("'%.40s' is not a hexadecimal number from 0 to ffff", word);

	strings_add(taken, word);
	lower = taken->item[taken->count - 1];
	for (char *c = lower; *c; c++)
		*c = tolower((unsigned char)*c);
	if (islower((unsigned char)*kind) && !strings_has(&choices, lower))
		return xasprintf("'%.40s' is none of %s", word, kind);
	return NULL;
}

char *control_parse(const struct control *control, char *const *args, size_t count, bool reshaped,
		    char **line)
{
	struct strings kinds __autostrings = strings_split(control->usage, " ");
	struct strings taken __autostrings = {};
	char *problem = NULL;
	bool missing = false;

	for (size_t i = 0; i < kinds.count && !problem; i++) {
		bool optional = *kinds.item[i] == '[', repeats = ends_with(kinds.item[i], "]...");
		char *rest = kinds.item[i] + optional, *kind = strsep(&rest, "]");

		missing |= taken.count == count && !optional;
		while (taken.count < count && !problem) {
			problem = take(kind, args[taken.count], &taken);
			if (!repeats)
				break;
		}
	}
	if (!problem && (missing || taken.count < count))
		problem = xasprintf("%s takes %s", control->verb,
				    *control->usage ? control->usage : "no arguments");
	if (!problem && control->check)
		problem = control->check(&taken, reshaped);
	if (problem)
		return problem;

	/* A file that takes no arguments is set off by 1. */
	*line = taken.count ? strings_join(&taken, " ") : xstrdup("1");
	return NULL;
}
