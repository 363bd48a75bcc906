/* SPDX-License-Identifier: GPL-2.0 */
/* What "fwpmu status" prints. */
#ifndef OUTPUT_STATUS_H
#define OUTPUT_STATUS_H

void status_print(void);
void status_json(void);

#endif /* OUTPUT_STATUS_H */
