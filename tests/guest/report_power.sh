#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# arch: ppc64le
# Our metrics beside perf's, on the same counts.
# shellcheck source=tests/guest/lib/report.sh
. /tests/lib/report.sh

agrees_with_perf power9 2
agrees_with_perf power10 42

must fwpmu sim stop
done_testing
