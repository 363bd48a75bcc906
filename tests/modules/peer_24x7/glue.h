/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PEER_24X7_GLUE_H
#define PEER_24X7_GLUE_H

#include <linux/init.h>

extern unsigned long peer_24x7_pvr;
extern initcall_t peer_24x7_start;

#endif /* PEER_24X7_GLUE_H */
