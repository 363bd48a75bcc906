// SPDX-License-Identifier: GPL-2.0
/*
 * One session of /dev/hwctr, on any architecture: START the basic and
 * problem-state sets on all CPUs, wait a moment, READ, print, STOP.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <fwpmu/hwctrset.h>

/* Returns the end of the record. */
static void *print_cpu(struct s390_ctrset_cpudata *cpu)
{
	struct s390_ctrset_setdata *set = cpu->data;

	for (__u32 i = 0; i < cpu->no_sets; i++) {
		printf("CPU%u %-13s", cpu->cpu_nr,
		       set->set == HWCTR_BASIC ? "basic" : "problem-state");
		for (__u32 counter = 0; counter < set->no_cnts; counter++)
			printf(" %10llu", (unsigned long long)set->cv[counter]);
		putchar('\n');
		set = (void *)&set->cv[set->no_cnts];
	}
	return set;
}

int main(void)
{
	__u64 cpus[16];
	struct s390_ctrset_start start = {
		.version = S390_HWCTR_START_VERSION,
		.cpumask = cpus,
		.cpumask_len = sizeof(cpus),
		.counter_sets = HWCTR_BASIC | HWCTR_PROBLEM_STATE,
	};
	int fd = open("/dev/" S390_HWCTR_DEVICE, O_RDWR);
	struct s390_ctrset_read *reply;
	void *record;

	if (fd < 0)
		err(1, "/dev/" S390_HWCTR_DEVICE);
	memset(cpus, 0xff, sizeof(cpus));
	if (ioctl(fd, S390_HWCTR_START, &start))
		err(1, "START");
	reply = malloc(start.data_bytes);
	if (!reply)
		err(1, "malloc");

	usleep(100000);
	if (ioctl(fd, S390_HWCTR_READ, reply))
		err(1, "READ");
	record = reply->data;
	for (__u64 i = 0; i < reply->no_cpus; i++)
		record = print_cpu(record);
	free(reply);

	if (ioctl(fd, S390_HWCTR_STOP, 0))
		err(1, "STOP");
	return 0;
}
