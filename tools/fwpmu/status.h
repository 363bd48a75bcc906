/* SPDX-License-Identifier: GPL-2.0 */
#ifndef STATUS_H
#define STATUS_H

/* What "fwpmu status" prints. */
void status_print(void);

#endif /* STATUS_H */
