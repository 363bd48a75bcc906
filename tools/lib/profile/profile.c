// SPDX-License-Identifier: GPL-2.0
/* Reading a machine's profile.  Every version stays readable. */
#include <sys/stat.h>

#include "lib/base/words.h"
#include "lib/profile/processor.h"
#include "lib/profile/profile.h"

struct part *profile_part(struct profile *profile, const struct family *family)
{
	size_t index = 0;

	while (families[index] != family)
		index++;
	return &profile->parts[index];
}

static void check_version(const char *dir)
{
	struct stat status;
	u64 version;

	if (stat(dir, &status))
		die("cannot read %s: %s", dir, strerror(errno));
	if (!S_ISDIR(status.st_mode))
		die("%s is not a profile, which is a directory; if it is an archive, unpack it",
		    dir);
	if (!file_exists("%s/version", dir) && errno == ENOENT)
		die("%s is not a profile: it has no file 'version'; 'fwpmu capture' makes profiles",
		    dir);

	version = read_number(dir, "version", 1, U32_MAX);
	if (version > PROFILE_VERSION)
		die("%s is a profile of version %llu, and this fwpmu reads up to version %d; use a newer fwpmu",
		    dir, version, PROFILE_VERSION);
}

static void load_pmus(struct profile *profile, const char *dir)
{
	char *path __autofree = xasprintf("%s/pmus", dir);
	struct strings words __autostrings = read_words(path);

	for (size_t i = 0; i < words.count; i++) {
		bool known = false;

		for_each_family(f) {
			if (!strcasecmp(words.item[i], f->name)) {
				profile_part(profile, f)->present = true;
				known = true;
			}
		}
		if (!known)
			die("%s: '%s' is none of %s", path, word_shown(words.item[i]),
			    family_names(" and "));
	}
}

void profile_load(struct profile *profile, const char *dir)
{
	check_version(dir);
	load_pmus(profile, dir);
	profile->processor = processor_of_profile(dir);
	for_each_family(f) {
		char *path __autofree = xasprintf("%s/%s", dir, f->name);
		struct part *part = profile_part(profile, f);

		if (part->present && format_of(f)->read)
			format_of(f)->read(part, path);
	}
}
