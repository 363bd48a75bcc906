# SPDX-License-Identifier: GPL-2.0
#
# Installing and packaging.  The top Makefile includes this.

VERSION := $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' dkms.conf)

PREFIX ?= /usr/local
PACKAGES ?= $(CURDIR)/build
# With SIGN_KEY=, a private key or a PKCS#11 URI, the modules are signed.
SIGN_CERT ?= $(SIGN_KEY)
SIGN_HASH ?= sha256

module_dir := $(DESTDIR)/lib/modules/$(KVER)/extra/fwpmu
source_dir := $(DESTDIR)/usr/src/fwpmu-$(VERSION)
doc_dir    := $(DESTDIR)$(PREFIX)/share/doc/fwpmu
data_dir   := $(DESTDIR)$(PREFIX)/share/fwpmu
bin_dir    := $(DESTDIR)$(PREFIX)/bin
man_page   := $(DESTDIR)$(PREFIX)/share/man/man1/fwpmu.1
unit       := $(DESTDIR)$(PREFIX)/lib/systemd/system/fwpmu-prometheus.service
boot_list  := $(DESTDIR)/etc/modules-load.d/fwpmu.conf
blacklist  := $(DESTDIR)/etc/modprobe.d/fwpmu.conf

# Lists the files under some paths, without what a build leaves among them.
list_sources = find $(1) -type f ! -name '.*' ! -name '*.o' ! -name '*.ko' ! -name '*.mod' \
	! -name '*.mod.c' ! -name modules.order ! -name '*.pyc' | LC_ALL=C sort
module_sources := Makefile Kbuild dkms.conf include scripts src
all_sources := $(module_sources) Documentation LICENSE README.md packaging tools/Makefile \
	tools/fwpmu tools/fwpmu-report tools/fwpmu-sim tools/include tools/lib

depmod = $(if $(DESTDIR),,depmod $(KVER))
# Elsewhere, the package builder names what it lacks.
on_debian := $(wildcard /etc/debian_version)

deb $(if $(on_debian),rpm kmod-rpm): /usr/bin/python3

.PHONY: install install-modules install-config install-tools install-cli install-report \
	install-sim install-source uninstall dist deb rpm kmod-rpm

install: install-modules install-tools ## install the modules and the command; takes DESTDIR=, PREFIX=

install-modules: modules install-config
	install -D -m 644 -t $(module_dir) src/*/fwpmu_*.ko Module.symvers
	$(if $(INSTALL_MOD_STRIP),$(CROSS_COMPILE)strip --strip-debug $(module_dir)/*.ko)
	$(if $(SIGN_KEY),for module in $(module_dir)/*.ko; do $(KDIR)/scripts/sign-file \
		$(SIGN_HASH) '$(SIGN_KEY)' '$(SIGN_CERT)' $$module || exit; done)
	$(depmod)

install-config:
	test -e $(boot_list) || install -D -m 644 packaging/modules-load.conf $(boot_list)
	test -e $(blacklist) || install -D -m 644 packaging/modprobe.conf $(blacklist)

PROGRAMS ?= fwpmu fwpmu-report fwpmu-sim

install-tools: $(patsubst fwpmu-%,install-%,$(PROGRAMS:fwpmu=fwpmu-cli))

install-report: tools
	install -D -t $(bin_dir) $(O_TOOLS)/fwpmu-report

install-sim: tools
	install -D -t $(bin_dir) $(O_TOOLS)/fwpmu-sim
	cd tools/fwpmu-sim/data && find . -type f -exec install -D -m 644 {} $(abspath $(data_dir))/{} \;

install-cli: tools
	install -D -t $(bin_dir) $(O_TOOLS)/fwpmu
	install -D -m 644 tools/fwpmu/fwpmu.1 $(man_page)
	install -D -m 644 packaging/prometheus/fwpmu-prometheus.service $(unit)
	sed -i 's,/usr/local/bin/,$(PREFIX)/bin/,' $(unit)
	install -D -m 644 -t $(data_dir)/prometheus packaging/prometheus/alerts.yml
	install -D -m 644 -t $(doc_dir) README.md
	install -D -m 644 -t $(doc_dir)/Documentation Documentation/*.md
	install -D -m 644 -t $(doc_dir)/Documentation/ABI Documentation/ABI/*
	install -D -m 644 -t $(doc_dir)/Documentation/examples Documentation/examples/*

# What DKMS builds from
install-source:
	install -d $(source_dir)
	$(call list_sources,$(module_sources)) | xargs cp --parents -t $(source_dir)
	chmod -R u=rwX,go=rX $(source_dir)

uninstall: ## remove what install put there
	rm -rf $(module_dir) $(doc_dir) $(data_dir)
	rm -f $(addprefix $(bin_dir)/,fwpmu fwpmu-report fwpmu-sim)
	rm -f $(man_page) $(unit) $(boot_list) $(blacklist)
	rmdir $(dir $(module_dir)) 2>/dev/null || true
	$(depmod)

tarball := $(PACKAGES)/fwpmu-$(VERSION).tar.gz

dist:
	mkdir -p $(PACKAGES)
	$(call list_sources,$(all_sources)) | tar -czf $(tarball) --owner=0 --group=0 \
		--transform='s,^,fwpmu-$(VERSION)/,' -T -

deb: work := $(PACKAGES)/fwpmu-$(VERSION)
deb: dist ## the packages for Debian, in build/
	@tools/lab need build-essential debhelper dh-dkms libcsv-dev libfdt-dev libjansson-dev libsmartcols-dev
	rm -rf $(work)
	tar -xzf $(tarball) -C $(PACKAGES)
	cp -R packaging/debian $(work)
	printf 'fwpmu (%s) unstable; urgency=medium\n\n  * Built from source.\n\n -- %s  %s\n' \
		$(VERSION) "$$(sed -n 's/^Maintainer: //p' packaging/debian/control)" "$$(date -R)" \
		>$(work)/debian/changelog
	cd $(work) && MAKEFLAGS= dpkg-buildpackage --build=binary --no-sign --no-pre-clean
	rm -rf $(work)

rpm_work := $(PACKAGES)/rpmbuild
rpmbuild = MAKEFLAGS= rpmbuild -bb $(if $(on_debian),--nodeps --dbpath $(rpm_work)/db) \
	--define 'fwpmu_version $(VERSION)' --define '_topdir $(rpm_work)' \
	--define '_sourcedir $(PACKAGES)' --define '_rpmdir $(PACKAGES)' \
	--define '_rpmfilename %%{NAME}-%%{VERSION}-%%{RELEASE}.%%{ARCH}.rpm'

rpm: dist ## the same as RPM packages
	$(if $(on_debian),@tools/lab need gcc libc6-dev rpm libcsv-dev libfdt-dev libjansson-dev libsmartcols-dev)
	$(rpmbuild) $(if $(filter fwpmu-%,$(PROGRAMS)),,--with cli_only) packaging/fwpmu.spec
	rm -rf $(rpm_work)

# The package is for the kernel in KDIR, whichever one is running.
kernel_release = $(shell sed -n 's/.* UTS_RELEASE "\(.*\)"/\1/p' $(KDIR)/include/generated/utsrelease.h)
kernel_arch = $(shell sed -n 's/^CONFIG_X86_64=y/x86_64/p; s/^CONFIG_PPC64=y/ppc64le/p; \
	s/^CONFIG_S390=y/s390x/p; s/^CONFIG_ARM64=y/aarch64/p' $(KDIR)/include/config/auto.conf)
# rpmbuild works in another directory.
located = $(if $(wildcard $(1)),$(abspath $(1)),$(1))
kmod_settings = KDIR=$(abspath $(KDIR)) KVER=$(kernel_release) \
	$(if $(filter command,$(origin CC)),CC="$(CC)")

kmod-rpm: dist ## kmod-fwpmu, the modules built for KDIR=; takes SIGN_KEY=, SIGN_CERT=
	@test -f $(KDIR)/include/generated/utsrelease.h || { \
		echo "No kernel headers in $(KDIR): install them, or set KDIR." >&2; exit 1; }
	$(if $(on_debian),@tools/lab need rpm)
	SIGN_KEY='$(call located,$(SIGN_KEY))' SIGN_CERT='$(call located,$(SIGN_CERT))' \
	$(rpmbuild) --target $(kernel_arch) --define 'fwpmu_kernel $(kernel_release)' \
		--define 'fwpmu_make $(kmod_settings)' \
		--define 'fwpmu_modules $(shell sed -n 's/^BUILT_MODULE_NAME.*"\(.*\)"/\1/p' dkms.conf)' \
		packaging/fwpmu-kmod.spec
	rm -rf $(rpm_work)
