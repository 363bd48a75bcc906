// SPDX-License-Identifier: GPL-2.0
// sources: src/hv_24x7/wire.c src/hv_24x7/channel.c src/hv_24x7/reader.c src/hv_24x7/probe.c
// sources: src/sim/hv_24x7/data.c
/* The tests of the budget once more, compiled and linked without rect/. */
#define NO_RECTANGLES
#include "hv_24x7_budget.c"
