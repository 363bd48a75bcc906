#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# lifecycle.sh deb|rpm|git VERSION: install, use and remove fwpmu with Debian's
# own dpkg, rpm, DKMS and kmod.  The guest has no compiler and no headers, so
# the install scripts stop after `dkms add`, and the host's build is put in.
# shellcheck source=tests/install/guest/common.sh
. /data/given/common.sh

way=$1 version=$2
PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/bench

# package_do -i|-r NAME...: install or remove those packages
package_do() {
	action=$1
	shift
	for name; do
		case $way$action in
		deb-i) dpkg --force-depends -i $GIVEN/"$name"_*.deb ;;
		deb-r) dpkg --force-depends --purge "$name" ;;
		rpm-i) rpm --force-debian --nodeps -i $GIVEN/"$name"-*.rpm ;;
		rpm-r) rpm --force-debian --nodeps -e "$name" ;;
		esac || return
	done
}

install_all() {
	if [ "$way" = git ]; then install_git; else package_do -i fwpmu-dkms fwpmu-tools; fi
}

remove_all() {
	if [ "$way" = git ]; then remove_git; else package_do -r fwpmu-dkms fwpmu-tools; fi
}

report() {
	printf 'Date,Time,CPU,B0,B1\n2026-03-22,10:00:00,Total,30,10\n' | fwpmu report - 2>&1 | xargs
}

install_git() {
	cp -R $GIVEN/tools/usr / && dkms add $GIVEN/fwpmu-"$version"
}

remove_git() {
	dkms remove "fwpmu/$version" --all &&
		rm -r "/usr/src/fwpmu-$version" /usr/local/bin/fwpmu* /usr/local/share/doc/fwpmu \
			/usr/local/share/man/man1/fwpmu.1 /usr/local/share/fwpmu \
			/usr/local/lib/systemd/system/fwpmu-prometheus.service
}

loaded() {
	cut -d' ' -f1 /proc/modules | sort | xargs
}

# Nothing that the lab built may stand in for what is installed.
rm -r /usr/bin/fwpmu* /usr/share/fwpmu
mkdir -p /var/lib/dpkg /usr/src
: >/var/lib/dpkg/status
files >/tmp/before

ok "it installs" install_all
has "$(dkms status)" "fwpmu/$version: added" "DKMS has the source"
cp -R $GIVEN/built "/var/lib/dkms/fwpmu/$version/$(uname -r)"
# As on RHEL, whose DKMS links modules to other kernels unless told not to
printf '#!/bin/sh\ntouch /tmp/weak\n' >/sbin/weak-modules
chmod +x /sbin/weak-modules
ok "DKMS installs the modules" dkms install "fwpmu/$version"
ok "for this kernel only" test ! -e /tmp/weak
rm /sbin/weak-modules
has "$(modinfo -n fwpmu_hv_24x7)" "$MODULES/" "modprobe finds them"

if [ "$way" != git ]; then
	at_boot() { /lib/systemd/systemd-modules-load >/dev/null 2>&1; }
	at_boot
	is "$(loaded)" "" "nothing loads at boot unasked"
	echo fwpmu_sim >/etc/modules-load.d/wrong.conf
	at_boot
	is "$(loaded)" "" "the simulator does not load at boot even if asked"
	rm /etc/modules-load.d/wrong.conf

	cp /etc/modules-load.d/fwpmu.conf /tmp
	sed -i 's/^#fwpmu/fwpmu/' /etc/modules-load.d/fwpmu.conf
	# Here the simulator plays the hardware, which would be there at boot.
	must modprobe fwpmu_sim
	at_boot
	is "$(loaded)" \
		"fwpmu_core fwpmu_cpum_cf fwpmu_hv_24x7 fwpmu_hv_gpci fwpmu_imc fwpmu_kvm_hv fwpmu_sim" \
		"the drivers load at boot once uncommented"
	cp /tmp/fwpmu.conf /etc/modules-load.d
	ok "and unload" fwpmu sim stop
fi

ok "the commands of make run work" sh /usr/bin/demo.sh
has "$(report)" "cpi 3.00" "and so does a report"

ok "it is removed" remove_all
is "$(files | diff /tmp/before -)" "" "no file is left or lost"
is "$(dkms status; grep fwpmu "$MODULES/modules.dep")" "" "DKMS and modprobe have forgotten it"

if [ "$way" != git ]; then
	ok "the server's package installs alone" package_do -i fwpmu-cli
	has "$(fwpmu status)" "kvm-hv is missing" "it works"
	has "$(report)" "install the package fwpmu-report" "it names the package for a report"
	has "$(fwpmu sim machines 2>&1)" "install the package fwpmu-sim" "and for the simulator"
	ok "those install" package_do -i fwpmu-report fwpmu-sim
	has "$(report)" "cpi 3.00" "and give reports"
	has "$(fwpmu sim machines)" "z16" "and machines"
	ok "the three are removed" package_do -r fwpmu-report fwpmu-sim fwpmu-cli
	is "$(files | diff /tmp/before -)" "" "and leave nothing"
fi
done_testing
