// SPDX-License-Identifier: GPL-2.0
/* What differs between distributions: the kernel's arguments, and which modules may load. */
#include "lib/base/file.h"
#include "lib/system/distribution.h"

#define BLACKLIST	"initcall_blacklist="

/* The words of ID and ID_LIKE in os-release(5) */
static struct strings distribution_names(void)
{
	const char *usual = file_exists("/etc/os-release") ? "/etc/os-release" : "/usr/lib/os-release";
	struct strings lines __autostrings = file_lines("%s", getenv("OS_RELEASE_PATH") ?: usual);
	char *names __autofree = NULL;

	for_each(line, lines.item, lines.count)
		if (starts_with(*line, "ID=") || starts_with(*line, "ID_LIKE="))
			append(&names, " ", "%s", strchr(*line, '=') + 1);
	return strings_split(names ?: "", " \"'");
}

/* grubby replaces an argument of the same name, so keep what that lists now. */
static char *blacklist_with(const char *initcalls)
{
	char *line __autofree = file_line("%s/cmdline", procfs());
	struct strings words __autostrings = strings_split(line ?: "", " ");
	struct strings names __autostrings = {}, kept __autostrings = {};
	char *all __autofree = NULL, *list __autofree = NULL;

	for (size_t i = 0; i < words.count; i++)
		if (starts_with(words.item[i], BLACKLIST))
			append(&all, ",", "%s", words.item[i] + strlen(BLACKLIST));
	append(&all, ",", "%s", initcalls);

	names = strings_split(all, ",");
	for (size_t i = 0; i < names.count; i++) {
		const char *name = names.item[i];

		/* The result is for pasting into a shell. */
		if (!strpbrk(name, "\"'`$;&|<>(){}[]*?\\!#~"))
			strings_add_once(&kept, name);
	}
	list = strings_join(&kept, ",");
	return xasprintf(BLACKLIST "%s", list);
}

char *boot_without(const char *initcalls)
{
	struct strings names __autostrings = distribution_names();
	bool z = file_exists("%s/sysinfo", procfs());

	if (strings_has(&names, "rhel") || strings_has(&names, "fedora")) {
		char *argument __autofree = blacklist_with(initcalls);

		return xasprintf("run 'grubby --update-kernel=ALL --args=%s'%s and reboot", argument,
				 z ? ", then 'zipl'," : "");
	}
	/* On Z too: there zipl only starts GRUB. */
	if (strings_has(&names, "suse") || strings_has(&names, "sles"))
		return xasprintf("add " BLACKLIST "%s to GRUB_CMDLINE_LINUX_DEFAULT in /etc/default/grub, run 'grub2-mkconfig -o /boot/grub2/grub.cfg' and reboot",
				 initcalls);
	if (strings_has(&names, "debian") || strings_has(&names, "ubuntu"))
		return xasprintf("add " BLACKLIST "%s to %s and reboot", initcalls,
				 z ? "the parameters in /etc/zipl.conf, run 'zipl'" :
				     "GRUB_CMDLINE_LINUX in /etc/default/grub, run 'update-grub'");
	return xasprintf("boot with " BLACKLIST "%s", initcalls);
}

/* SLES's modprobe refuses the modules that SUSE does not support. */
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
	struct strings lines __autostrings = file_lines("%s/%s", dir, file);
	bool found = false;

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
