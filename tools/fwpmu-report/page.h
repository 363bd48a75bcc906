/* SPDX-License-Identifier: GPL-2.0 */
/* A report, or a comparison of two, as text and as a web page. */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "fwpmu-report/report.h"

/**
 * struct page - one way to show a report.  All strings are plain text
 * @heading: level 1 is the report's
 * @text: a paragraph
 * @verdict: one that stands out
 * @table: one with no column of numbers is prose
 * @charts: of a panel; may be NULL
 * @brief: the space is a terminal's
 */
struct page {
	void (*heading)(struct page *page, int level, const char *text);
	void (*text)(struct page *page, const char *text);
	void (*verdict)(struct page *page, const char *text);
	void (*table)(struct page *page, struct table *table);
	void (*charts)(struct page *page, const struct report *report, const struct section *section,
		       const struct panel *panel);
	bool brief;
};

/* With a @count of 2, @reports are before and after. */
void page_show(struct page *page, const struct report *reports, size_t count);

#endif /* REPORT_PAGE_H */
