/* SPDX-License-Identifier: GPL-2.0 */
/* A report, or a comparison of two, as text and as a web page. */
#ifndef OUTPUT_REPORT_H
#define OUTPUT_REPORT_H

#include "system/json.h"

/**
 * struct page - one way to show a report.  All strings are plain text
 * @heading: level 1 is the report's
 * @text: a paragraph
 * @verdict: one that stands out
 * @table: rows of strings, the first being the headings.  The first @left
 *	columns, and any after the first @right, are text and not numbers
 * @charts: of a view; may be NULL
 * @brief: the space is a terminal's
 * @out: where it goes
 */
struct page {
	void (*heading)(struct page *page, int level, const char *text);
	void (*text)(struct page *page, const char *text);
	void (*verdict)(struct page *page, const char *text);
	void (*table)(struct page *page, json_t *rows, size_t left, size_t right);
	void (*charts)(struct page *page, json_t *report, json_t *charts);
	bool brief;
	FILE *out;
};

/* @document is from report_json() or report_compare(). */
void report_show(struct page *page, json_t *document);

void report_text(json_t *document);
void report_html(json_t *document, const char *path);

#endif /* OUTPUT_REPORT_H */
