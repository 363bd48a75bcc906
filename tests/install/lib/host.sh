# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What the host's halves of the installation tests share.
. tests/guest/lib/tap.sh

# adopt_guest STATUS WAY FILE: the test points that a guest printed become ours
adopt_guest() {
	while read -r line; do
		case $line in
		"ok "*) tap_verdict 0 "$2: ${line#* - }" ;;
		"not ok "*) tap_verdict 1 "$2: ${line#* - }" ;;
		esac
	done <"$3"
	tap_verdict "$1" "$2: the guest ends well" "$(cat "$3")"
}
