// SPDX-License-Identifier: GPL-2.0
/*
 * On an s390 CPU without the counter facility, such as QEMU's, its four
 * instructions raise an operation exception.  Emulating them from there runs
 * the driver's real back end, and any other kernel code, on the model.
 */
#include <linux/kdebug.h>
#include <linux/notifier.h>
#include <linux/ptrace.h>

#include "facility.h"

#ifdef CONFIG_S390
#include <asm/cpu_mf.h>

#define OPERATION_EXCEPTION	1

#define OPCODE_QCTRI	0xb28e
#define OPCODE_LCCTL	0xb284
#define OPCODE_ECCTR	0xb2e4
#define OPCODE_STCCTM	0xeb17	/* the first and the last byte */

/* Bytes 2 and 3 of the S and RSY formats: a base register and 12 bits. */
static unsigned long operand(const struct pt_regs *regs, const u8 *insn)
{
	unsigned int base = insn[2] >> 4;

	return (base ? regs->gprs[base] : 0) + ((insn[2] & 0xf) << 8 | insn[3]);
}

/* The condition code, or a negative number to leave the exception standing */
static int emulate(struct pt_regs *regs, const u8 *insn, unsigned int length)
{
	unsigned long address = operand(regs, insn);
	u64 value;
	int cc;

	switch (insn[0] << 8 | insn[length == 6 ? 5 : 1]) {
	case OPCODE_QCTRI:
		return sim_cf_cpu.qctri((void *)address) ?: psw_bits(regs->psw).cc;
	case OPCODE_LCCTL:
		return IS_ALIGNED(address, 8) ? sim_cf_cpu.lcctl(*(u64 *)address) : -EINVAL;
	case OPCODE_ECCTR:
		cc = sim_cf_cpu.ecctr(regs->gprs[insn[3] & 0xf], &value);
		if (!cc)
			regs->gprs[insn[3] >> 4] = value;
		return cc;
	case OPCODE_STCCTM:
		address += (s8)insn[4] * 4096L;
		return sim_cf_cpu.stcctm(insn[1] & 0xf, regs->gprs[insn[1] >> 4],
					 (__be64 *)address);
	default:
		return -EINVAL;
	}
}

static int sim_cf_trap(struct notifier_block *block, unsigned long reason, void *data)
{
	struct pt_regs *regs = ((struct die_args *)data)->regs;
	unsigned int length;
	int cc;

	/* DIE_BPT is offered for every opcode, and before any fixup. */
	if (reason != DIE_BPT || user_mode(regs) ||
	    (regs->int_code & 0x7f) != OPERATION_EXCEPTION)
		return NOTIFY_DONE;
	length = regs->int_code >> 16;
	if (length != 4 && length != 6)
		return NOTIFY_DONE;

	/* The PSW is already past the instruction. */
	cc = emulate(regs, (const u8 *)regs->psw.addr - length, length);
	if (cc < 0)
		return NOTIFY_DONE;
	psw_bits(regs->psw).cc = cc;
	return NOTIFY_STOP;
}

static struct notifier_block sim_cf_notifier = {
	.notifier_call = sim_cf_trap,
};

bool sim_cf_trap_init(void)
{
	struct cpumf_ctr_info info __aligned(8);

	/* On a CPU that has the instructions, they would count for real. */
	return qctri(&info) && !register_die_notifier(&sim_cf_notifier);
}

void sim_cf_trap_exit(void)
{
	unregister_die_notifier(&sim_cf_notifier);
}
#else
bool sim_cf_trap_init(void)
{
	return false;
}

void sim_cf_trap_exit(void)
{
}
#endif
