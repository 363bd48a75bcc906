// SPDX-License-Identifier: GPL-2.0
/* s390's control registers have this header, and functions named system_ (6.7). */
#include <asm/ctlreg.h>
