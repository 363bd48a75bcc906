/* SPDX-License-Identifier: GPL-2.0 */
/* A catalog as text, from which a profile's 24x7 or IMC catalog can be made. */
#ifndef SIM_MODEL_EVENT_LIST_H
#define SIM_MODEL_EVENT_LIST_H

#include "lib/base/list.h"

#define EVENT_NAME_MAX	100
#define EVENT_DESC_MAX	200

/* The events under a title "[NAME DETAIL]", with a description for each */
struct event_title {
	char *name;
	char *detail;
	struct strings events;
	struct strings descriptions;
};

struct event_list {
	struct event_title *section;
	size_t count;
	size_t events;
};

/* Dies with the file, the line and the cause if anything is wrong.  @list is never freed. */
void event_list_read(struct event_list *list, const char *path);

#endif /* SIM_MODEL_EVENT_LIST_H */
