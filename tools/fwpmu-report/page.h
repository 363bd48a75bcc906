/* SPDX-License-Identifier: GPL-2.0 */
/* What reports say, and in which order, as text and as a web page. */
#ifndef _PAGE_H
#define _PAGE_H

#include "fwpmu-report/output.h"

/**
 * struct page - one way to show a report.  All strings are plain text
 * @heading: level 1 is the report's
 * @text: a paragraph
 * @verdict: one that stands out
 * @finding: one of a list
 * @table: one with no column of numbers is prose
 * @charts: of a panel in one report, or with two @sections in a pair; may be NULL
 * @brief: the space is a terminal's
 */
struct page {
	void (*heading)(struct page *page, int level, const char *text);
	void (*text)(struct page *page, const char *text);
	void (*verdict)(struct page *page, const char *text);
	void (*finding)(struct page *page, const char *text, bool grave);
	void (*table)(struct page *page, struct table *table);
	void (*charts)(struct page *page, const struct report *reports,
		       const struct section *const sections[2], const struct panel *panel);
	bool brief;
};

/* The parts that all forms have */
__printf(3, 4) void say(struct page *page, void (*how)(struct page *, const char *), const char *fmt, ...);
/* Each heading begins with '<' for text, or '>' for numbers. */
struct table table_of(const char *const *headings);
#define TABLE(...)	table_of((const char *const []){ __VA_ARGS__, NULL })
/* These are to free: "cycles /s", a panel's heading, and the log's kind and time. */
char *figure_label(const struct figure *figure);
char *panel_heading(const struct panel *panel);
char *span_text(const struct report *report);
void show_findings(struct page *page, const struct report *report);
void show_verdicts(struct page *page, const struct report *report);
void show_method(struct page *page, const struct report *reports, size_t count);

void show_report(struct page *page, const struct report *report);

#endif /* _PAGE_H */
