// SPDX-License-Identifier: GPL-2.0
#include "machine.h"
#include "built_in.h"

#undef pr_fmt
#include "kernel/perf_cpum_cf_common.c"
