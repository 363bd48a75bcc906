/* SPDX-License-Identifier: GPL-2.0 */
/* A page of one report, of two that are compared, or of several side by side. */
#ifndef _FORMS_H
#define _FORMS_H

#include "fwpmu-report/page.h"

/* To free */
char *page_title(const struct reports *reports);
void page_show(struct page *page, const struct reports *reports);

#endif /* _FORMS_H */
