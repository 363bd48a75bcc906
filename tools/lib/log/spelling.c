// SPDX-License-Identifier: GPL-2.0
/* Numbers and dates, as programs write them and as spreadsheets save them again. */
#include <ctype.h>
#include <math.h>
#include <time.h>

#include "lib/log/spelling.h"

#define DIGITS		"0123456789"
#define NUMBER_MAX	64

/* The length of a mark between thousands, among them Unicode's two that do not break */
static size_t group_mark(const char *text, char point)
{
	size_t len = starts_with(text, "\u00a0") ? 2 :
		     starts_with(text, "\u202f") || starts_with(text, "\u2019") ? 3 :
		     *text && *text != point && strchr(",.' ", *text);

	return len && strspn(text + len, DIGITS) == 3 ? len : 0;
}

/* Copy @text without its marks between thousands, and with '.' before its fraction. */
static bool plain_number(const char *text, char point, char *plain)
{
	size_t sign = *text == '-', lead = strspn(text + sign, DIGITS), mark;
	const char *first;

	if (!lead || strlen(text) >= NUMBER_MAX)
		return false;
	plain = mempcpy(plain, text, sign + lead);
	first = text + sign + lead;
	mark = lead <= 3 && text[sign] != '0' ? group_mark(first, point) : 0;
	for (text = first; mark && *text == *first && group_mark(text, point); text += mark + 3)
		plain = mempcpy(plain, text + mark, 3);
	memcpy(plain, text, strlen(text) + 1);
	if (*plain == ',')
		*plain = '.';
	return true;
}

/* 1.25E+02 has all its digits; 1.25E+11 has lost most. */
static const char *scientific_count(const char *text, u64 *count)
{
	const char *exponent = strcasestr(text, "e+");
	double real;

	if (spelled_real(text, strchr(text, ',') ? ',' : '.', &real) || real < 0 || real >= 0x1p53 ||
	    strtol(exponent + 2, NULL, 10) > max_t(long, exponent - text - 2, 0))
		return "was rounded by a spreadsheet: format the column as whole numbers, or use the log itself";
	*count = llround(real);
	return NULL;
}

const char *spelled_count(const char *text, bool hex, u64 *count)
{
	char plain[NUMBER_MAX], *fraction;
	const char *c = text;
	u64 value = 0;

	/* Nearly all of a log is this, and strtoull() takes three times as long. */
	while (!hex && (unsigned int)(*c - '0') < 10)
		value = value * 10 + *c++ - '0';
	*count = value;
	if (!*c && c > text && c - text < 20)
		return NULL;

	if (hex || !strncasecmp(text, "0x", 2))
		return parse_hex(text, count) ? NULL : "is no hexadecimal number of 64 bits";
	if (strcasestr(text, "e+"))
		return scientific_count(text, count);
	if (plain_number(text, 0, plain)) {
		fraction = strchrnul(plain, '.');
		if (*fraction && !fraction[1 + strspn(fraction + 1, "0")])
			*fraction = '\0';
		/* lshwc prints counters as signed numbers. */
		if (parse_u64(plain + (*plain == '-'), count)) {
			*count = *plain == '-' ? -*count : *count;
			return NULL;
		}
	}
	return *c && parse_hex(text, count) ? "is not decimal; if lshwc was run with -x, give --hex" :
					      "is no count";
}

const char *spelled_real(const char *text, char point, double *real)
{
	char plain[NUMBER_MAX], *end;

	/* Of two marks, the last is the decimal one, and none comes twice. */
	if (strchr(text, ',') && strchr(text, '.'))
		point = strrchr(text, ',') > strrchr(text, '.') ? ',' : '.';
	else if (strchr(text, point) != strrchr(text, point))
		point = 0;
	if (!plain_number(text, point, plain))
		return "is no number";
	*real = strtod(plain, &end);
	return *end || !isfinite(*real) ? "is no number" : NULL;
}

static const char *try_formats(const char *text, const char *const *formats, struct tm *tm)
{
	for (; *formats; formats++) {
		struct tm tried = *tm;
		const char *rest = strptime(text, *formats, &tried);

		/* "26-12-2026" has no year 26. */
		if (rest && (!starts_with(*formats, "%Y") || tried.tm_year >= 70)) {
			*tm = tried;
			return rest;
		}
	}
	return NULL;
}

/* Two numbers and a year.  Returns the rest; *@open if either may be the month. */
static const char *numeric_date(const char *text, enum date_order *order, struct tm *tm, bool *open)
{
	static const char *const day_first[] = { "%d/%m/%Y", "%d-%m-%Y", NULL };
	static const char *const month_first[] = { "%m/%d/%Y", "%m-%d-%Y", NULL };
	struct tm day = *tm, month = *tm;
	const char *as_day = *order == MONTH_FIRST ? NULL : try_formats(text, day_first, &day);
	const char *as_month = *order == DAY_FIRST ? NULL : try_formats(text, month_first, &month);

	*open = as_day && as_month && day.tm_mday != month.tm_mday;
	if (!as_day != !as_month)
		*order = as_day ? DAY_FIRST : MONTH_FIRST;
	*tm = as_day ? day : month;
	return as_day ?: as_month;
}

const char *spelled_clock(const char *text, enum date_order *order, struct clock *clock)
{
	static const char *const dates[] = {
		"%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d-%b-%Y", "%d/%b/%Y", "%d %b %Y",
		"%b %d, %Y", "%b %d %Y", "%a, %b %d, %Y", "%a, %d %b %Y", NULL
	};
	static const char *const packed[] = { "%Y%m%d", NULL };
	static const char *const times[] = { "%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M", NULL };
	struct tm tm = {};
	const char *rest = try_formats(text, strspn(text, DIGITS) == 8 ? packed : dates, &tm);
	double fraction = 0, place = 1;
	bool open = false;

	rest = rest ?: numeric_date(text, order, &tm, &open);
	if (open)
		return "may have the day or the month first: give --dates dmy or --dates mdy";
	if (rest)
		rest = try_formats(rest + strspn(rest, "Tt, "), times, &tm);
	if (!rest)
		return "is no date and time, such as 2026-03-31 14:05:00";

	if (*rest == '.' || *rest == ',')
		while (isdigit((unsigned char)*++rest))
			fraction += (*rest - '0') * (place /= 10);
	rest += strspn(rest, " ");
	*clock = (struct clock){ .dated = true, .zoned = *rest };
	if (*rest && strcasecmp(rest, "z") && strcasecmp(rest, "utc")) {
		rest = strptime(rest, "%z", &tm);
		if (!rest || *rest)
			return "has a time zone that is not like +0100";
		clock->offset = tm.tm_gmtoff;
	}
	/* A year of two digits */
	if (tm.tm_year < 100 - 1900)
		tm.tm_year += 2000;
	clock->shown = timegm(&tm) + fraction;
	return NULL;
}
