#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kernel: 7 6.12 6.1
# lab: --in-tree --machine powernv
# The command on the built-in nest driver, through a lost command and a restart.

# shellcheck source=tests/guest/lib/in_tree.sh
. /tests/lib/in_tree.sh

reads=nest_mcs01_imc/PM_MCS01_128B_RD_DISP_PORT01/

must fwpmu sim start --machine powernv9 --drivers both --frozen
printf '0 rate %s 1000\n60 end\n' "$reads" >/tmp/scenario
is "$(perf_counts -C 0 -e $reads -e fw_$reads fwpmu sim play /tmp/scenario)" \
	"$((60000 * 256)) $((60000 * 256))" "both drivers count a scenario exactly"
echo 0 chips 0 1 2 >/tmp/scenario
fails "other chips are refused" "built in" fwpmu sim play /tmp/scenario
echo 0 >$SIM_DIR/frozen
learn memory --view memory
must fwpmu sim stop

must fwpmu sim start --machine powernv9 --drivers in-tree --frozen
fwpmu sim rate "$reads" 1000
echo 0 >$SIM_DIR/frozen
fwpmu sim fail imc 1
ok "a chip that has lost its command is an outage" sh -c \
	"fwpmu watch -i 0.3 -n 1 --csv | grep chip,0,memory_read,,MB/s,,outage"
follow memory -i 1 --view memory
pass memory 2
echo 1 restart >$SIM_DIR/imc/control
pass memory 3
unfollow
judge memory reset
total memory 'fwpmu_memory_read_bytes_total{pmu="imc",scope="chip",id="1"}' chip,1,memory_read 1e6

says_simulated --view memory
restarts $reads --profile /tmp/captured
must fwpmu sim stop
fails "another catalog is explained" --imc-dtb fwpmu sim start --drivers in-tree --machine powernv10

done_testing
