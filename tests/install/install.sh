#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Each way to install fwpmu, starting from a clone of what is committed.
#
# Compiling under emulation would take a quarter of an hour, so DKMS builds on
# the host, in private trees.  Everything that changes a system happens in a
# guest: see guest/lifecycle.sh.
. tests/install/lib/host.sh

GUEST_PACKAGES=dpkg,rpm,rpm-common,dkms,systemd,libcsv3,libjansson4,libfdt1,libsmartcols1
GUEST_PACKAGES=$GUEST_PACKAGES,libc-bin,bash,coreutils,findutils,grep,sed,tar

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
version=$(sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)
modules=$(for dir in src/*/; do echo "fwpmu_$(basename "$dir").ko"; done | xargs)

# dkms_build NAME SERIES WHAT: leaves the modules in $work/NAME/built
dkms_build() (
	set -e
	headers=$(tools/lab path headers --kernel "$2")
	release=${headers##*/linux-headers-}
	tree=$work/$1
	mkdir -p "$tree/dkms" "$tree/modules" "$tree/usr/src"
	dkms() {
		"$work/dkms/usr/sbin/dkms" "$@" --dkmstree "$tree/dkms" \
			--sourcetree "$tree/usr/src" --installtree "$tree/modules"
	}
	dkms add "$3"
	dkms build "fwpmu/$version" -k "$release" --kernelsourcedir "$headers" ||
		{ cat "$tree/dkms/fwpmu/$version/build/make.log"; exit 1; }
	mv "$tree/dkms/fwpmu/$version/$release" "$tree/built"
)

# lifecycle WAY SERIES FILE...: the guest's test points become ours
lifecycle() {
	way=$1 series=$2
	shift 2
	mkdir -p "$work/$way/given"
	cp -R "$@" tests/install/guest/*.sh "$work/$way/given"
	tools/lab run --kernel "$series" --with "$GUEST_PACKAGES" --timeout 1200 \
		--copy "$work/$way/given" -- "sh /data/given/lifecycle.sh $way $version" \
		>"$work/tap" 2>&1
	adopt_guest $? "$way" "$work/tap"
}

must tools/lab need git kmod pahole
# Unpacked and not installed, since DKMS would hook into the host's kernel updates.
must tools/lab unpack dkms "$work/dkms"
must git clone -q "file://$PWD" "$work/clone"

ok "make deb" make -C "$work/clone" deb PACKAGES="$work/packages"
ok "make rpm" make -C "$work/clone" rpm PACKAGES="$work/packages"

is "$(dpkg-deb -f "$work"/packages/fwpmu-cli_*.deb Depends | grep -c libcsv)" 0 \
	"the server's package needs no libcsv"
ok "nor does building it" make -C "$work/clone" rpm PROGRAMS=fwpmu PACKAGES="$work/server"
is "$(cd "$work/server" && printf '%s\n' *.rpm | cut -d- -f2 | xargs)" "cli dkms" "which leaves the others out"

mkdir "$work/deb" "$work/rpm"
must dpkg-deb -x "$work"/packages/fwpmu-dkms_*.deb "$work/deb"
rpm2archive - <"$(echo "$work"/packages/fwpmu-dkms-*.rpm)" | tar -xz -C "$work/rpm"
ok "both packages hold the same source" diff -r "$work/deb/usr/src" "$work/rpm/usr/src"
ok "DKMS builds it against 6.1" dkms_build deb 6.1 "fwpmu/$version"
is "$(cd "$work"/deb/built/*/module && echo *)" "$modules" "dkms.conf names every module"
lifecycle deb 6.1 "$work/deb/built" "$work"/packages/*.deb
lifecycle rpm 6.1 "$work/deb/built" "$work"/packages/*.rpm

# The example PMU, away from any checkout, against the package and what DKMS has kept
sample() (
	set -e
	headers=$(tools/lab path headers --kernel 6.1)
	kept=$work/deb/var/lib/dkms/fwpmu/$version
	mkdir -p "$kept"
	cp -R "$work/deb/built" "$kept/${headers##*/linux-headers-}"
	cp -R samples/acme "$work"
	make -C "$headers" M="$work/acme" FWPMU="$work/deb/usr/src/fwpmu-$version" DESTDIR="$work/deb"
)
ok "a driver outside the tree builds against it" sample

ok "DKMS builds a clone against 6.12" dkms_build git 6.12 "$work/clone"
ok "make install-tools" make -C "$work/clone" install-tools DESTDIR="$work/git/tools"
lifecycle git 6.12 "$work/git/built" "$work/git/tools" "$work/git/usr/src/fwpmu-$version"

plain() {
	make -C "$work/clone" -j"$(nproc)" "$1" DESTDIR="$work/plain" KVER=test \
		KDIR="$(tools/lab path headers --kernel 6.1)"
}
ok "make install" plain install
is "$(cd "$work/plain/lib/modules/test/extra/fwpmu" && echo *.ko)" "$modules" "installs each module"
ok "and their symbols" test -s "$work/plain/lib/modules/test/extra/fwpmu/Module.symvers"
ok "and the command" "$work/plain/usr/local/bin/fwpmu" sim machines
ok "make uninstall" plain uninstall
is "$(find "$work/plain" ! -type d -o -name '*fwpmu*')" "" "leaves nothing"
done_testing
