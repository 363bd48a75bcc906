/* SPDX-License-Identifier: GPL-2.0 */
/* What may become of text from firmware before sysfs or a terminal sees it. */
#ifndef FWPMU_TEXT_H
#define FWPMU_TEXT_H

#include <fwpmu/pure.h>

#define FWPMU_NAME_MAX	255

/**
 * fwpmu_name_ok() - can this be the name of a PMU, an event or a file?
 * @name: the bytes, which need no terminator
 * @len: how many there are
 *
 * Return: true for letters, digits, '_', '-' and '.', with neither of the
 * last two in front.  perf's event syntax can spell nothing else.
 */
static inline bool fwpmu_name_ok(const char *name, size_t len)
{
	size_t i;

	if (!len || len > FWPMU_NAME_MAX)
		return false;

	for (i = 0; i < len; i++) {
		char c = name[i];

		if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
		    (c >= '0' && c <= '9') || c == '_')
			continue;
		if (!i || (c != '-' && c != '.'))
			return false;
	}
	return true;
}

/**
 * fwpmu_event_name_ok() - can this be the name of an event?
 * @name: the bytes, which need no terminator
 * @len: how many there are
 *
 * Return: as fwpmu_name_ok(), but false for a name that perf would take for a
 * property of another event.
 */
static inline bool fwpmu_event_name_ok(const char *name, size_t len)
{
	static const char *const suffixes[] = { ".scale", ".unit", ".snapshot", ".per-pkg" };
	size_t i;

	for (i = 0; i < ARRAY_SIZE(suffixes); i++) {
		size_t tail = strlen(suffixes[i]);

		if (len >= tail && !memcmp(name + len - tail, suffixes[i], tail))
			return false;
	}
	return fwpmu_name_ok(name, len);
}

/**
 * fwpmu_text_clean() - replace all but printable ASCII with '?', in place
 * @text: the bytes, which need no terminator
 * @len: how many there are
 */
static inline void fwpmu_text_clean(char *text, size_t len)
{
	size_t i;

	for (i = 0; i < len; i++)
		if (text[i] < ' ' || text[i] > '~')
			text[i] = '?';
}

#endif /* FWPMU_TEXT_H */
