// SPDX-License-Identifier: GPL-2.0
/* What the in-tree hv-24x7 needs of a partition, served from the hv_24x7 seam. */
#include "firmware.h"

#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/stdarg.h>
#include <linux/workqueue.h>
#include <fwpmu/seam_hv_24x7.h>

#include "module.h"

#define seam container_of(in_tree_backend, struct fwpmu_hv_24x7_seam, backend)

int in_tree_threads;
unsigned long in_tree_pvr;

/*
 * The driver's per-CPU buffers lie in the linear map when it is built in, but
 * need not in a module.  The last answer is kept, so that it costs no time.
 */
static void *linear(unsigned int argument, unsigned long address)
{
	static DEFINE_PER_CPU(unsigned long, from[2]);
	static DEFINE_PER_CPU(void *, to[2]);
	void *buf = (void *)address;

	if (raw_cpu_read(from[argument]) == address)
		return raw_cpu_read(to[argument]);
	if (is_vmalloc_addr(buf))
		buf = page_address(vmalloc_to_page(buf)) + offset_in_page(buf);
	raw_cpu_write(to[argument], buf);
	raw_cpu_write(from[argument], address);
	return buf;
}

long in_tree_hcall(unsigned long opcode, ...)
{
	unsigned int count = opcode == H_GET_24X7_DATA ? 4 :
			     opcode == H_GET_24X7_CATALOG_PAGE ? 3 : 2, i;
	unsigned long arg[4] = {};
	va_list args;

	va_start(args, opcode);
	for (i = 0; i < count; i++)
		arg[i] = va_arg(args, unsigned long);
	va_end(args);

	switch (opcode) {
	case H_GET_24X7_DATA:
		return seam->data(linear(0, arg[0]), arg[1], linear(1, arg[2]), arg[3]);
	case H_GET_24X7_CATALOG_PAGE:
		return seam->catalog_page(__va(arg[0]), arg[1], arg[2]);
	case H_GET_PERF_COUNTER_INFO:
		return seam->counter_info(__va(arg[0]), arg[1]);
	default:
		return H_FUNCTION;
	}
}

#if __has_include("asm/papr-sysparm.h")
#include <asm/papr-sysparm.h>

struct papr_sysparm_buf *papr_sysparm_buf_alloc(void)
{
	return kzalloc(sizeof(struct papr_sysparm_buf), GFP_KERNEL);
}

void papr_sysparm_buf_free(struct papr_sysparm_buf *buf)
{
	kfree(buf);
}

int papr_sysparm_get(papr_sysparm_t param, struct papr_sysparm_buf *buf)
{
	return seam->system_parameter(param.token, buf, sizeof(*buf)) ? -EIO : 0;
}
#endif

/* In Linux 6.1 the driver makes that call itself, and no other. */
char in_tree_rtas_buf[RTAS_DATA_BUF_SIZE];
DEFINE_SPINLOCK(in_tree_rtas_lock);	/* the driver's, for the buffer */

int in_tree_rtas_call(int token, int inputs, int outputs, int *results, ...)
{
	va_list args;
	int parameter;

	va_start(args, results);
	parameter = va_arg(args, int);
	va_end(args);
	return seam->system_parameter(parameter, in_tree_rtas_buf, sizeof(in_tree_rtas_buf));
}

static unsigned int moves;

/* After a migration, the kernel tells a built-in driver to look at the machine again. */
static void follow_moves(struct work_struct *work)
{
	unsigned int now = seam->moves();

	if (now != moves)
		read_24x7_sys_info();
	moves = now;
	schedule_delayed_work(to_delayed_work(work), HZ / 10);
}

static DECLARE_DELAYED_WORK(moves_work, follow_moves);

static int __init start(void)
{
	int err;

	in_tree_pvr = seam->processor() << 16;
	in_tree_threads = seam->threads();
	moves = seam->moves();
	err = in_tree_init();
	if (!err)
		schedule_delayed_work(&moves_work, 0);
	return err;
}

static int __init in_tree_hv_24x7_init(void)
{
	return in_tree_load(FWPMU_SEAM_HV_24X7, start);
}

static void __exit in_tree_hv_24x7_exit(void)
{
	cancel_delayed_work_sync(&moves_work);
	in_tree_unload();
}

module_init(in_tree_hv_24x7_init);
module_exit(in_tree_hv_24x7_exit);

MODULE_DESCRIPTION("Linux's own hv-24x7 driver on simulated firmware");
