#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The part of tests/ways/ that SEED picks, or those ways that WAYS names.
exec /tests/ways
