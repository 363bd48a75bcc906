// SPDX-License-Identifier: GPL-2.0
/* The one-line commands that the simulator's files take. */
#include <linux/kernel.h>
#include <linux/string.h>
#include <linux/uaccess.h>

#include "sim.h"

int sim_line_from_user(char *line, size_t size, const char __user *buf, size_t count)
{
	const char *start;

	if (count >= size)
		return -EINVAL;
	if (copy_from_user(line, buf, count))
		return -EFAULT;

	line[count] = '\0';
	start = strim(line);
	memmove(line, start, strlen(start) + 1);
	return 0;
}

char *sim_next_word(char **line)
{
	char *word;

	do
		word = strsep(line, " \t");
	while (word && !*word);
	return word;
}

int sim_next_u64(char **line, u64 *value)
{
	const char *word = sim_next_word(line);

	if (!word)
		return -ENODATA;
	return kstrtou64(word, 0, value) ? -EINVAL : 0;
}

int sim_next_long(char **line, long *value)
{
	const char *word = sim_next_word(line);

	if (!word)
		return -ENODATA;
	return kstrtol(word, 0, value) ? -EINVAL : 0;
}
