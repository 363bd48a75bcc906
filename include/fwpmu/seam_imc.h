/* SPDX-License-Identifier: GPL-2.0 */
/* What the nest IMC driver needs of a machine: a device tree and memory. */
#ifndef FWPMU_SEAM_IMC_H
#define FWPMU_SEAM_IMC_H

#include <fwpmu/backend.h>
#include <fwpmu/tree.h>

#define FWPMU_SEAM_IMC	"imc"

/**
 * struct fwpmu_imc_backend - a machine with In-Memory Collection counters
 * @backend: the common part
 * @tree: the machine's device tree, asked for first; or an ERR_PTR(), and
 *	perhaps in *fault what is wrong with it
 * @cpu_chip: id of the chip that holds a CPU, online or not, or -1
 * @map: map firmware's memory, cacheable; or return an ERR_PTR()
 * @unmap: undo @map
 * @store: write one mapped word, for the microcode to see
 *
 * All of them may sleep.  Mapped memory is read with plain loads.
 */
struct fwpmu_imc_backend {
	struct fwpmu_backend backend;
	const struct fwpmu_tree *(*tree)(const char **fault);
	int (*cpu_chip)(unsigned int cpu);
	__be64 *(*map)(u64 address, size_t size);
	void (*unmap)(__be64 *words);
	void (*store)(__be64 *word, __be64 value);
};

#endif /* FWPMU_SEAM_IMC_H */
