/* SPDX-License-Identifier: GPL-2.0 */
/* What a scenario can do to the simulated PowerVM. */
#ifndef FAMILY_HV_24X7_CONTROLS_H
#define FAMILY_HV_24X7_CONTROLS_H

#include "family/control.h"

extern const struct control hv_24x7_controls[];

#endif /* FAMILY_HV_24X7_CONTROLS_H */
