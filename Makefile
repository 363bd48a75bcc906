# SPDX-License-Identifier: GPL-2.0
#
# kbuild reads Kbuild, not this file.  `make help` lists the targets.

# DKMS names the kernel with KERNELRELEASE.
KVER ?= $(or $(KERNELRELEASE),$(shell uname -r))
KDIR ?= /lib/modules/$(KVER)/build
O_TOOLS ?= $(CURDIR)/build/tools

FUZZ_SECONDS ?= 600
SEED ?= 1
OPS ?= 100000

sudo = $(if $(filter 0,$(shell id -u)),,sudo)

MAKEFLAGS += --no-print-directory

.PHONY: modules tools clean report run check check-all check-debug check-long check-install \
	stress fuzz bench compare lint help

modules: ## the modules, for the running kernel or KDIR=, ARCH=, CROSS_COMPILE=
	@test -f $(KDIR)/Makefile || { \
		echo "No kernel headers in $(KDIR): install them, or set KDIR." >&2; \
		echo "To try fwpmu in a virtual machine instead: make run" >&2; exit 1; }
	$(MAKE) -C $(KDIR) M=$(CURDIR) modules

tools: ## the fwpmu command, in build/tools; PROGRAMS=fwpmu needs no libcsv
	@mkdir -p $(O_TOOLS)
	$(MAKE) -C tools O=$(O_TOOLS)

# Not through kbuild: the headers that it was built against may be gone.
clean: ## remove what was built in this directory
	rm -rf build .probes Module.symvers modules.order .*.cmd .*.o
	find src \( -name '*.o' -o -name '*.ko' -o -name '*.mod' -o -name '*.mod.c' \
		-o -name '.*.cmd' -o -name '.*.d' -o -name modules.order \) -delete

report: ## report on a made-up day of a z16, as text and as build/z16-day.html
	@test ! -f /etc/debian_version || \
		tools/lab need gcc libc6-dev libcsv-dev libfdt-dev libjansson-dev libsmartcols-dev gnuplot-nox
	@$(MAKE) -s tools
	@mkdir -p build
	$(O_TOOLS)/fwpmu report --machine z16 --html build/z16-day.html Documentation/examples/z16-day.csv

run: ## boot a guest and show each PMU under perf; takes ARCH= and KERNEL=
	@tools/lab run $(if $(ARCH),--arch $(ARCH)) $(if $(KERNEL),--kernel $(KERNEL)) -- 'sh /usr/bin/demo.sh'

check: ## lint, test on the host, build and test in four cells
	@tests/run

check-all: ## the same, in all ten
	@tests/run --cells all

check-debug: ## the guest tests under KASAN, UBSAN, lockdep and kmemleak
	@tests/run --kernel debug

check-long: ## the tests that take minutes: all ways through perf, logs of three perfs, the largest machine, Prometheus
	@tests/run --jobs 1 --verbose long

check-install: ## build the packages, install them through DKMS, try them in a guest
	@tests/run install

stress: ## random operations checked against the simulator; takes SEED= and OPS=
	@tests/run --verbose --env SEED=$(SEED) --env OPS=$(OPS) stress

fuzz: ## each fuzzer for FUZZ_SECONDS (600)
	@tests/run --verbose --fuzz-seconds $(FUZZ_SECONDS) fuzz

bench: ## our drivers beside the in-tree ones
	@tests/run --verbose --jobs 1 bench

compare: ## each known difference, run on ours and the in-tree driver; takes KERNEL=, SOURCE=, ROW=
	@tests/compare $(if $(KERNEL),--kernel $(KERNEL)) $(if $(SOURCE),--source '$(SOURCE)') $(ROW)

lint: ## the linters alone
	@tests/run lint

# The copy that DKMS builds from has no packaging.
-include packaging/install.mk

run check check-all check-debug check-long check-install stress fuzz bench compare lint: /usr/bin/python3

# The lab installs whatever else it needs.
/usr/bin/python3:
	@echo "must install on this host: python3" >&2
	$(sudo) apt-get -qq update; $(sudo) apt-get -qq install -y --no-install-recommends python3

help: ## this list
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  %-14s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)
