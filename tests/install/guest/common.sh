# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034
# Sourcing this leaves a guest without the fwpmu modules that the lab built.
. /tests/lib/tap.sh

GIVEN=/data/given
MODULES=/lib/modules/$(uname -r)

# All but the records of the package managers and of depmod
files() {
	find / -xdev \( -path /var/lib/dpkg -o -path /var/lib/rpm -o -path /root -o -path /tmp \
		-o -path /var/log -o -path "$MODULES/modules.*" \) -prune -o \
		\( ! -type d -o -name '*fwpmu*' \) -print | sort
}

cd / || exit
rm -r /modules "$MODULES/extra"
mkdir -p /var/log /var/tmp
