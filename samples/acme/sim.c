// SPDX-License-Identifier: GPL-2.0
/* A simulated back end for acme.  Its counters move when its parameter is written. */
#include <linux/module.h>
#include <asm/byteorder.h>

#include "seam_acme.h"

static unsigned long long counters[3];
module_param_array(counters, ullong, NULL, 0644);
MODULE_PARM_DESC(counters, "The values of the counters, such as 10,0,4096");

static long failure;
module_param(failure, long, 0644);
MODULE_PARM_DESC(failure, "If negative, what each call returns");

static long acme_sim_read(__be64 *to, unsigned int room)
{
	long status = READ_ONCE(failure);
	unsigned int i;

	if (status < 0)
		return status;
	for (i = 0; i < room && i < ARRAY_SIZE(counters); i++)
		to[i] = cpu_to_be64(READ_ONCE(counters[i]));
	return i;
}

static struct fwpmu_acme_seam acme_sim = {
	.backend = { .seam = FWPMU_SEAM_ACME, .name = "simulator", .owner = THIS_MODULE },
	.read = acme_sim_read,
};

static int __init acme_sim_init(void)
{
	return fwpmu_backend_register(&acme_sim.backend);
}
module_init(acme_sim_init);

static void __exit acme_sim_exit(void)
{
	fwpmu_backend_unregister(&acme_sim.backend);
}
module_exit(acme_sim_exit);

MODULE_DESCRIPTION("Simulated firmware for the example PMU");
MODULE_LICENSE("GPL");
