// SPDX-License-Identifier: GPL-2.0
#include "machine.h"
#include "kernel/perf_cpum_cf_events.c"
