/* SPDX-License-Identifier: GPL-2.0 */
#ifndef PEER_24X7_GLUE_H
#define PEER_24X7_GLUE_H

extern unsigned long peer_24x7_pvr;

int peer_24x7_start(void);

#endif /* PEER_24X7_GLUE_H */
