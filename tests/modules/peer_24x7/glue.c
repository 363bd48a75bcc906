// SPDX-License-Identifier: GPL-2.0
/* What the in-tree driver needs of the kernel, served from the hv_24x7 seam. */
#include <linux/io.h>
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/slab.h>
#include <linux/stdarg.h>
#include <asm/cputhreads.h>
#include <asm/hvcall.h>
#include <asm/papr-sysparm.h>
#include <fwpmu/seam_hv_24x7.h>

#include "glue.h"

static const struct fwpmu_hv_24x7_seam *seam;

/* Kbuild gives threads_per_core this name. */
int peer_24x7_threads;
unsigned long peer_24x7_pvr;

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

/* Kbuild gives plpar_hcall_norets() this name. */
long peer_24x7_hcall(unsigned long opcode, ...)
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

static int __init peer_24x7_init(void)
{
	const struct fwpmu_backend *backend =
		fwpmu_backend_get(THIS_MODULE, FWPMU_SEAM_HV_24X7, NULL, "hardware");
	int err;

	if (IS_ERR(backend))
		return PTR_ERR(backend);

	seam = container_of(backend, struct fwpmu_hv_24x7_seam, backend);
	peer_24x7_pvr = seam->processor() << 16;
	peer_24x7_threads = seam->threads();
	err = peer_24x7_start();
	if (err)
		fwpmu_backend_put(backend);
	return err;
}
module_init(peer_24x7_init);

MODULE_DESCRIPTION("The in-tree hv_24x7 driver on simulated firmware");
MODULE_LICENSE("GPL");
