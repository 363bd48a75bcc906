// SPDX-License-Identifier: GPL-2.0
/* The real back end: the instructions and the alerts of an IBM Z CPU. */
#include <linux/hardirq.h>
#include <linux/kernel_stat.h>
#include <linux/rcupdate.h>
#include <linux/timex.h>
#include <asm/cpu_mf.h>
#include <asm/irq.h>
#include <asm/processor.h>

#include "cpum_cf.h"

/* Control register 0: user programs may execute ECCTR. */
#define CR0_EXTRACTION_AUTH_BIT	48

static fwpmu_cpum_cf_alert_t *cf_s390_handler;

static int cf_s390_qctri(void *block)
{
	return qctri(block);
}

/*
 * Authorization can go away at any moment, and naming such a set may be a
 * specification exception, which the kernel's lcctl() would not survive.
 */
static int cf_s390_lcctl(u64 controls)
{
	int status = -EINVAL;

	asm volatile("0:	lcctl	%[controls]\n"
		     "1:	ipm	%[status]\n"
		     "	srl	%[status],28\n"
		     "2:\n"
		     EX_TABLE(0b, 2b)
		     EX_TABLE(1b, 2b)
		     : [status] "+d" (status)
		     : [controls] "Q" (controls)
		     : "cc");
	return status;
}

static int cf_s390_ecctr(u64 number, u64 *value)
{
	return ecctr(number, value);
}

/* The set is part of the instruction. */
static int cf_s390_stcctm(unsigned int m3, u64 count, __be64 *values)
{
	u64 *to = (__force u64 *)values;

	switch (m3) {
	case BASIC:
		return stcctm(BASIC, count, to);
	case PROBLEM_STATE:
		return stcctm(PROBLEM_STATE, count, to);
	case CRYPTO_ACTIVITY:
		return stcctm(CRYPTO_ACTIVITY, count, to);
	case EXTENDED:
		return stcctm(EXTENDED, count, to);
	case MT_DIAG_CLEARING:
		return stcctm(MT_DIAG_CLEARING, count, to);
	default:
		return -EINVAL;
	}
}

static u64 cf_s390_tod(void)
{
	return get_tod_clock_fast();
}

static u64 cf_s390_tod_base(void)
{
	return fwpmu_tod_clock_base();
}

static u32 cf_s390_speed(void)
{
	struct hws_qsi_info_block info __aligned(8) = {};
	unsigned long speeds;

	if (cpum_sf_avail() && !qsi(&info))
		return info.cpu_speed;
	speeds = __ecag(ECAG_CPU_ATTRIBUTE, 0);
	return speeds == ULONG_MAX ? 0 : lower_32_bits(speeds);
}

static const struct fwpmu_cpum_cf_cpu cf_s390_cpu = {
	.qctri		= cf_s390_qctri,
	.lcctl		= cf_s390_lcctl,
	.ecctr		= cf_s390_ecctr,
	.stcctm		= cf_s390_stcctm,
	.tod		= cf_s390_tod,
	.tod_base	= cf_s390_tod_base,
	.speed		= cf_s390_speed,
};

static bool cf_s390_facility(unsigned int bit)
{
	return test_facility(bit);
}

static u16 cf_s390_type(void)
{
	struct cpuid id;

	get_cpu_id(&id);
	return id.machine;
}

static void cf_s390_interrupt(struct ext_code code, unsigned int alerts, unsigned long unused)
{
	/* The sampling facility shares this interruption. */
	if (!(alerts & CPU_MF_INT_CF_MASK))
		return;
	inc_irq_stat(IRQEXT_CMC);
	cf_s390_handler(alerts);
}

static int cf_s390_listen(fwpmu_cpum_cf_alert_t *handler)
{
	int err;

	cf_s390_handler = handler;
	err = register_external_irq(EXT_IRQ_MEASURE_ALERT, cf_s390_interrupt);
	if (err)
		return err;
	irq_subclass_register(IRQ_SUBCLASS_MEASUREMENT_ALERT);
	/* Before any set runs: reading counters is for perf to permit. */
	system_ctl_clear_bit(0, CR0_EXTRACTION_AUTH_BIT);
	return 0;
}

static void cf_s390_unlisten(void)
{
	irq_subclass_unregister(IRQ_SUBCLASS_MEASUREMENT_ALERT);
	unregister_external_irq(EXT_IRQ_MEASURE_ALERT, cf_s390_interrupt);
	/* That only takes the handler off an RCU list. */
	synchronize_rcu();
}

const struct fwpmu_cpum_cf_backend cf_s390_backend = {
	.backend	= { .seam = FWPMU_SEAM_CPUM_CF, .name = "hardware" },
	.cpu		= &cf_s390_cpu,
	.facility	= cf_s390_facility,
	.type		= cf_s390_type,
	.listen		= cf_s390_listen,
	.unlisten	= cf_s390_unlisten,
};
