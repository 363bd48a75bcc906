/* SPDX-License-Identifier: GPL-2.0 */
/* libFuzzer's hook for a mutator that knows the format, and its own mutator. */
#ifndef MUTATOR_H
#define MUTATOR_H

#include <fwpmu/pure.h>

size_t LLVMFuzzerCustomMutator(u8 *data, size_t size, size_t max_size, unsigned int seed);
size_t LLVMFuzzerMutate(u8 *data, size_t size, size_t max_size);

#endif /* MUTATOR_H */
