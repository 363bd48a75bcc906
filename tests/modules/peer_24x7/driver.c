// SPDX-License-Identifier: GPL-2.0
#include <linux/module.h>

#include "glue.h"

/* The glue starts the driver, once it has firmware for it. */
#undef device_initcall
#define device_initcall(function) int __init peer_24x7_start(void) { return function(); }

#undef pr_fmt
#include "hv-24x7.c"
