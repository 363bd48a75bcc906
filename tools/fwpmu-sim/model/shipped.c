// SPDX-License-Identifier: GPL-2.0
/* The machines, workloads and scenarios that come with fwpmu. */
#include "fwpmu-sim/model/shipped.h"
#include "lib/base/program.h"
#include "lib/base/words.h"

/* Found from the program's own place, so that it can be moved or run where it was built. */
char *data_directory(const char *kind)
{
	char *bin __autofree = program_directory();

	if (!bin)
		die("cannot find fwpmu's data without /proc/self/exe: %s", strerror(errno));
	if (file_exists("%s/fwpmu-data", bin))
		return xasprintf("%s/fwpmu-data/%s", bin, kind);
	if (!file_exists("%s/../share/fwpmu/%s", bin, kind))
		die("fwpmu's %s are not in %s/../share/fwpmu; install it again", kind, bin);
	return xasprintf("%s/../share/fwpmu/%s", bin, kind);
}

char *data_find(const char *kind, const char *name, char **path)
{
	char *dir __autofree = data_directory(kind);
	struct strings names __autostrings = file_list("%s", dir);
	char *choices __autofree = NULL, *shown __autofree = word_shown(name);

	for (size_t i = 0; i < names.count; i++) {
		if (!strcasecmp(names.item[i], name)) {
			*path = xasprintf("%s/%s", dir, names.item[i]);
			return NULL;
		}
	}
	choices = strings_join(&names, ", ");
	return xasprintf("'%s' is none of the %s: %s", shown, kind,
			 names.count ? choices : "there are none");
}
