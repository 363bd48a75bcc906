// SPDX-License-Identifier: GPL-2.0
#include "firmware.h"
#include "built_in.h"

#undef pr_fmt
#include "perf/kvm-hv-pmu.c"
