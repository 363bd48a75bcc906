// SPDX-License-Identifier: GPL-2.0
/* Reading a machine's profile.  Every version stays readable. */
#include <sys/stat.h>

#include "catalog_file.h"
#include "profile.h"
#include "tree.h"

#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

const char *const topology_files[TOPOLOGY_LEVELS] = {
	[SOCKETS]		= "sockets",
	[CHIPS_PER_SOCKET]	= "chipspersocket",
	[CORES_PER_CHIP]	= "coresperchip",
};

static char *read_text(const char *path)
{
	struct blob blob __autoblob = {};
	const char *what;
	int err;

	err = file_read(&blob, "%s", path);
	if (err)
		die("cannot read %s: %s", path, strerror(-err));
	what = blob_identify(&blob);
	if (!blob.size)
		die("%s is empty", path);
	if (!what || strcmp(what, "text"))
		die("%s should be plain text, but it is %s", path, what ?: "binary");
	return xstrdup(blob.data + (starts_with(blob.data, BYTE_ORDER_MARK) ? 3 : 0));
}

/* The words of a text file, without its comments; at least one */
static struct strings read_words(const char *path)
{
	char *text __autofree = read_text(path);
	struct strings words;

	for (char *comment = text; (comment = strchr(comment, '#'));)
		memset(comment, ' ', strcspn(comment, "\r\n"));
	words = strings_split(text, " \t\r\n,");
	if (!words.count)
		die("%s is empty", path);
	return words;
}

static char *shown(const char *word)
{
	return clean_copy(word, strnlen(word, 40));
}

static u64 word_number(const char *path, const char *word, u64 least, u64 most)
{
	u64 value;

	if (!parse_u64(word, &value) || value < least || value > most)
		die("%s: '%s' is not a whole number from %llu to %llu", path, shown(word),
		    least, most);
	return value;
}

static u64 read_number(const char *dir, const char *file, u64 least, u64 most)
{
	char *path __autofree = xasprintf("%s/%s", dir, file);
	struct strings words __autostrings = read_words(path);

	if (words.count > 1)
		die("%s should hold one number, but '%s' follows '%s'", path,
		    shown(words.item[1]), shown(words.item[0]));
	return word_number(path, words.item[0], least, most);
}

static void check_version(const char *dir)
{
	struct blob blob __autoblob = {};
	struct stat status;
	u64 version;

	if (stat(dir, &status))
		die("cannot read %s: %s", dir, strerror(errno));
	if (!S_ISDIR(status.st_mode))
		die("%s is not a profile, which is a directory: it is %s", dir,
		    (file_read(&blob, "%s", dir) ? NULL : blob_identify(&blob)) ?: "a file");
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
			if (!strcasecmp(words.item[i], families[f].name)) {
				profile->has[f] = true;
				known = true;
			}
		}
		if (!known)
			die("%s: '%s' is none of kvm-hv, hv_24x7, imc and cpum_cf", path,
			    shown(words.item[i]));
	}
}

static void load_hv_24x7(struct profile *profile, const char *dir)
{
	char *path __autofree = xasprintf("%s/catalog", dir);

	profile->catalog = catalog_load(path);
	for (int i = 0; i < TOPOLOGY_LEVELS; i++)
		profile->topology[i] = read_number(dir, topology_files[i], 1, U16_MAX);
	if (file_exists("%s/interface_version", dir))
		profile->interface_version = read_number(dir, "interface_version", 1, 2);
}

static char *read_chips(const char *path)
{
	struct strings words __autostrings = read_words(path);
	char *list = NULL;

	for (size_t i = 0; i < words.count; i++)
		append(&list, " ", "%llu", word_number(path, words.item[i], 0, U32_MAX));
	return list;
}

static void load_imc(struct profile *profile, const char *dir)
{
	char *tree __autofree = xasprintf("%s/fdt", dir);
	char *chips __autofree = xasprintf("%s/chips", dir);

	profile->tree = tree_load(tree);
	profile->chips = file_exists("%s", chips) ? read_chips(chips) : tree_chips(&profile->tree);
}

static void check_line(int err, const char *path, const char *example)
{
	if (err == -ENOENT)
		die("%s has no line like '%s'", path, example);
	if (err)
		die("%s has a damaged line; it should be like '%s'", path, example);
}

static void load_cpum_cf(struct profile *profile, const char *dir)
{
	char *levels_path __autofree = xasprintf("%s/service_levels", dir);
	char *sysinfo_path __autofree = xasprintf("%s/sysinfo", dir);
	char *levels __autofree = read_text(levels_path);
	char *sysinfo __autofree = read_text(sysinfo_path);

	check_line(facility_parse(levels, &profile->facility), levels_path,
		   "CPU-MF: Counter facility: version=3.6 authorization=002f");
	check_line(machine_type_parse(sysinfo, &profile->machine_type), sysinfo_path, "Type: 8561");
	profile->has_facility = true;
}

void profile_load(struct profile *profile, const char *dir)
{
	static void (*const load[FAMILIES])(struct profile *, const char *) = {
		[HV_24X7]	= load_hv_24x7,
		[IMC]		= load_imc,
		[CPUM_CF]	= load_cpum_cf,
	};

	*profile = (struct profile){};
	check_version(dir);
	load_pmus(profile, dir);
	for_each_family(f) {
		char *part __autofree = xasprintf("%s/%s", dir, families[f].name);

		if (profile->has[f] && load[f])
			load[f](profile, part);
	}
}

void profile_free(struct profile *profile)
{
	blob_free(&profile->catalog);
	blob_free(&profile->tree);
	free(profile->chips);
}
