// SPDX-License-Identifier: GPL-2.0
#include "firmware.h"
#include "perf/hv-common.c"
