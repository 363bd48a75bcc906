// SPDX-License-Identifier: GPL-2.0
/* The header has moved from asm/ (6.12). */
#include <linux/unaligned.h>
