// SPDX-License-Identifier: GPL-2.0
/* A Power processor, by the upper half of its version register. */
#include "lib/base/words.h"
#include "lib/profile/processor.h"
#include "lib/profile/save.h"
#include "lib/system/simfs.h"

unsigned int processor_real(void)
{
	struct blob cpuinfo __autoblob = {};
	const char *pvr;

	if (file_read(&cpuinfo, "%s/cpuinfo", procfs()))
		return 0;
	pvr = strstr(cpuinfo.data, "(pvr ");
	return pvr ? strtoul(pvr + strlen("(pvr "), NULL, 16) : 0;
}

unsigned int processor_simulated(void)
{
	char *path __autofree = sim_path(SIM_TOP, "processor");
	u64 processor;

	return file_number(&processor, "%s", path) ? processor : 0;
}

unsigned int processor_of_profile(const char *dir)
{
	return file_exists("%s/processor", dir) ? read_number(dir, "processor", 1, U16_MAX) : 0;
}

/* These two are what a profile without the file stands for. */
void processor_save(const char *dir, unsigned int processor)
{
	if (processor && processor != POWER8E && processor != POWER9)
		save_text(dir, "processor", "0x%04x\n", processor);
}

void processor_disguise(unsigned int fallback)
{
	char *id __autofree = xasprintf("0x%04x0200", processor_simulated() ?: fallback);

	/* The perf of another architecture would only complain. */
	if (processor_real())
		setenv("PERF_CPUID", id, false);
}
