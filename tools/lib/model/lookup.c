// SPDX-License-Identifier: GPL-2.0
/* Finding a library's metrics, groups and views by name. */
#include "lib/model/library.h"

const struct metric *library_metric(const struct library *library, const char *name)
{
	const struct metric *similar = NULL;

	for (size_t i = 0; i < library->metric_count; i++) {
		const struct metric *metric = library->metrics[i];

		if (!strcmp(metric->name, name))
			return metric;
		if (!similar && !strcasecmp(metric->name, name))
			similar = metric;
	}
	return similar;
}

const struct view *library_view(const struct library *library, const char *name)
{
	for (size_t i = 0; i < library->view_count; i++)
		if (!strcasecmp(library->views[i].name, name))
			return &library->views[i];
	return NULL;
}

/* Of the metrics in @group, or of all if it is NULL */
static struct strings names_in(const struct library *library, const char *group)
{
	struct strings names = {};

	for (size_t i = 0; i < library->metric_count; i++) {
		const struct metric *metric = library->metrics[i];

		if (!group || strings_has(&metric->groups, group))
			strings_add_once(&names, metric->name);
	}
	return names;
}

struct strings library_select(const struct library *library, const char *name)
{
	const struct metric *metric = library_metric(library, name);
	struct strings names = {};

	if (!metric)
		return names_in(library, name);
	strings_add(&names, metric->name);
	return names;
}

struct strings library_metric_names(const struct library *library)
{
	return names_in(library, NULL);
}
