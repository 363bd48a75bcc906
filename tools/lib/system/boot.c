// SPDX-License-Identifier: GPL-2.0
/* How this distribution changes the kernel's arguments. */
#include "lib/base/file.h"
#include "lib/system/boot.h"

#define BLACKLIST	"initcall_blacklist="

struct strings distribution_names(void)
{
	const char *named = getenv("OS_RELEASE_PATH");
	struct strings lines __autostrings = {};
	struct blob text __autoblob = {};
	char *names __autofree = NULL;

	if (!file_read(&text, "%s", named ?: "/etc/os-release") ||
	    (!named && !file_read(&text, "/usr/lib/os-release")))
		lines = strings_split(text.data, "\r\n");
	for (size_t i = 0; i < lines.count; i++)
		if (starts_with(lines.item[i], "ID=") || starts_with(lines.item[i], "ID_LIKE="))
			append(&names, " ", "%s", strchr(lines.item[i], '=') + 1);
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
