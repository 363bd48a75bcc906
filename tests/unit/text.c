// SPDX-License-Identifier: GPL-2.0
/* Names and text from firmware. */
#include <fwpmu/text.h>

#include "tap.h"

int main(void)
{
	static const char *const good[] = { "a", "kvm-hv", "CPM_DATA_FROM_L3.1", "_0", "24x7" };
	static const char *const bad[] = {
		"", ".", "..", "-a", "a/b", "a\nb", "a\033[2J", "a b", "a,b", "a=b", "a\x9b",
	};
	char text[] = "ok \033[2J\n\x7f\x9b~", name[FWPMU_NAME_MAX + 1];
	size_t i;

	for (i = 0; i < ARRAY_SIZE(good); i++)
		ok(fwpmu_name_ok(good[i], strlen(good[i])), "%s is a name", good[i]);
	for (i = 0; i < ARRAY_SIZE(bad); i++)
		ok(!fwpmu_name_ok(bad[i], strlen(bad[i])), "bad name %zu is refused", i);

	memset(name, 'a', sizeof(name));
	ok(fwpmu_name_ok(name, FWPMU_NAME_MAX), "the longest name");
	ok(!fwpmu_name_ok(name, sizeof(name)), "a name too long for a file");
	ok(!fwpmu_name_ok("a\0b", 3), "a name with a terminator inside");

	ok(fwpmu_event_name_ok("L3.1", 4), "an event may have a dot");
	ok(!fwpmu_event_name_ok("X.scale", 7) && !fwpmu_event_name_ok("X.per-pkg", 9),
	   "... but may not pass for another's property");
	ok(!fwpmu_event_name_ok("a/b", 3), "... and is a name like any other");

	fwpmu_text_clean(text, strlen(text));
	is_str(text, "ok ?[2J???~", "control bytes are replaced");
	return done_testing();
}
