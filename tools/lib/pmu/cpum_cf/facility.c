// SPDX-License-Identifier: GPL-2.0
/* The s390 counter facility, as /proc/service_levels and /proc/sysinfo describe it. */
#include <ctype.h>

#include "lib/pmu/cpum_cf/cpum_cf.h"
#include "lib/system/simfs.h"

/*
 * What follows @key on the first line that begins with it, or NULL.  People
 * edit these files in profiles, so case and white space do not count: @key
 * and the result have neither.  Frees @lines.
 */
static char *find_line(struct strings lines, const char *key)
{
	char *found = NULL;

	for_each(line, lines.item, lines.count) {
		char *out = *line;

		for (const char *in = *line; *in; in++)
			if (!isspace((unsigned char)*in))
				*out++ = tolower((unsigned char)*in);
		*out = '\0';
		if (!found && starts_with(*line, key))
			found = xstrdup(*line + strlen(key));
	}
	strings_free(&lines);
	return found;
}

static bool parse_halfword(bool (*parse)(const char *, u64 *), const char *text,
			   unsigned int *halfword)
{
	u64 value;

	if (!text || !parse(text, &value) || value > U16_MAX)
		return false;
	*halfword = value;
	return true;
}

static bool parse_fields(char *version, const char *authorization, struct facility *facility)
{
	const char *cfvn = strsep(&version, ".");

	return parse_halfword(parse_u64, cfvn, &facility->cfvn) &&
	       parse_halfword(parse_u64, version, &facility->csvn) &&
	       parse_halfword(parse_hex, authorization, &facility->authorization);
}

int facility_parse(struct strings service_levels, struct facility *facility)
{
	char *line __autofree = find_line(service_levels, "cpu-mf:counterfacility:");
	char *mask;

	if (!line)
		return -ENOENT;
	mask = strstr(line, "authorization=");
	if (!mask || !starts_with(line, "version="))
		return -EINVAL;
	*mask = '\0';
	mask += strlen("authorization=");
	return parse_fields(line + strlen("version="), mask, facility) ? 0 : -EINVAL;
}

int machine_type_parse(struct strings sysinfo, unsigned int *type)
{
	char *value __autofree = find_line(sysinfo, "type:");

	if (!value)
		return -ENOENT;
	return parse_halfword(parse_hex, value, type) ? 0 : -EINVAL;
}

static bool facility_from_files(struct facility *facility)
{
	char *dir __autofree = sim_path(CPUM_CF_MODEL, "");
	char *version __autofree = file_line("%sversion", dir);
	char *mask __autofree = file_line("%sauthorization", dir);

	return parse_fields(version, mask, facility);
}

bool facility_find(const struct pmu *pmu, struct facility *facility)
{
	return (pmu && pmu->simulated && facility_from_files(facility)) ||
	       !facility_parse(file_lines("%s/service_levels", procfs()), facility);
}

char *facility_unauthorized(const struct facility *facility)
{
	static const struct {
		const char *name;
		unsigned int mask;
		unsigned int first_csvn;
	} sets[] = {
		{ "basic",		0x02, 0 },
		{ "problem-state",	0x04, 0 },
		{ "crypto",		0x08, 1 },
		{ "extended",		0x01, 1 },
		{ "MT-diagnostic",	0x20, 4 },
	};
	char *list = NULL;

	for (size_t i = 0; i < ARRAY_SIZE(sets); i++)
		if (!(facility->authorization & sets[i].mask) && facility->csvn >= sets[i].first_csvn)
			append(&list, ", ", "%s", sets[i].name);
	return list;
}

bool facility_present(void)
{
	struct facility facility;

	return facility_find(NULL, &facility);
}

bool machine_type_find(const struct pmu *pmu, unsigned int *type)
{
	char *path __autofree = sim_path(CPUM_CF_MODEL, "machine");
	char *line __autofree = pmu && pmu->simulated ? file_line("%s", path) : NULL;

	if (line)
		return parse_halfword(parse_hex, line, type);
	return !machine_type_parse(file_lines("%s/sysinfo", procfs()), type);
}

unsigned int machine_type_simulated(void)
{
	struct blob machine __autoblob = sim_read(CPUM_CF_MODEL, "machine");
	unsigned int type;

	if (!parse_halfword(parse_hex, trim(machine.data), &type))
		die("cannot make sense of the simulator's cpum_cf/machine");
	return type;
}

struct facility facility_simulated(void)
{
	struct facility facility;

	if (!facility_from_files(&facility))
		die("cannot make sense of the simulator's cpum_cf files");
	return facility;
}
