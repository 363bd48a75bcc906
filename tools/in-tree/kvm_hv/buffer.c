// SPDX-License-Identifier: GPL-2.0
/* KVM's encoder and parser, with which the driver makes its call */
#include "firmware.h"
#include "built_in.h"

#include "kvm/guest-state-buffer.c"
