// SPDX-License-Identifier: GPL-2.0
/* SLES's modprobe refuses the modules that SUSE does not support. */
#include "lib/base/file.h"
#include "lib/system/boot.h"
#include "lib/system/suse.h"

#define SETTING		"allow_unsupported_modules"
#define DIRECTORIES	"/etc/modprobe.d:/run/modprobe.d:/usr/local/lib/modprobe.d:" \
			"/usr/lib/modprobe.d:/lib/modprobe.d"

/* openSUSE ships the same setting, but its kernel does not tell modules apart. */
static bool is_enterprise(void)
{
	struct strings names __autostrings = distribution_names();

	for (size_t i = 0; i < names.count; i++)
		if (starts_with(names.item[i], "opensuse-"))
			return false;
	return strings_has(&names, "suse") || strings_has(&names, "sles");
}

/* Whether the file has the setting.  If so, *@allow is its last word on it. */
static bool read_setting(const char *dir, const char *file, bool *allow)
{
	struct strings lines __autostrings = {};
	struct blob text __autoblob = {};
	bool found = false;

	if (!file_read(&text, "%s/%s", dir, file))
		lines = strings_split(text.data, "\n");
	for (size_t i = 0; i < lines.count; i++) {
		struct strings words __autostrings = strings_split(lines.item[i], " \t");
		bool yes;

		if (words.count < 2 || strcmp(words.item[0], SETTING))
			continue;
		yes = !strcmp(words.item[1], "1") || !strcmp(words.item[1], "yes");
		if (yes || !strcmp(words.item[1], "0") || !strcmp(words.item[1], "no")) {
			*allow = yes;
			found = true;
		}
	}
	return found;
}

/* As in modprobe.d(5): the first directory with a name has it, and the last name decides. */
char *suse_way_to_allow(void)
{
	struct strings dirs __autostrings = strings_split(getenv("MODPROBE_D_PATH") ?: DIRECTORIES, ":");
	struct strings seen __autostrings = {};
	const char *decisive = "";
	bool allow = true;

	if (!is_enterprise())
		return NULL;

	for (size_t d = 0; d < dirs.count; d++) {
		struct strings files __autostrings = file_list("%s", dirs.item[d]);

		for (size_t f = 0; f < files.count; f++) {
			const char *file = files.item[f];

			if (!ends_with(file, ".conf") || strings_has(&seen, file))
				continue;
			strings_add(&seen, file);
			if (strcmp(file, decisive) > 0 && read_setting(dirs.item[d], file, &allow))
				decisive = seen.item[seen.count - 1];
		}
	}
	if (allow)
		return NULL;
	return xasprintf("set '" SETTING " 1' in %s/%s, which may affect SUSE's support",
			 dirs.item[0], decisive);
}
