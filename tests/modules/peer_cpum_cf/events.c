// SPDX-License-Identifier: GPL-2.0
#include "perf_cpum_cf_events.c"
