# SPDX-License-Identifier: GPL-2.0

fwpmu-dirs := src/core
fwpmu-dirs += src/kvm_hv
fwpmu-dirs += src/hv_24x7
fwpmu-dirs += src/hv_gpci
fwpmu-dirs += src/imc
fwpmu-dirs += src/cpum_cf
fwpmu-dirs += src/sim

obj-m := $(addsuffix /,$(fwpmu-dirs))

subdir-ccflags-y := -I$(src)/include -I$(obj)/.probes

include $(src)/scripts/probes/Kbuild.include

# kbuild reads this file for `make clean` too, which must not probe.
ifneq ($(filter %/Makefile.build,$(MAKEFILE_LIST)),)
$(addprefix $(obj)/,$(fwpmu-dirs)): $(obj)/.probes/fwpmu_probes.h
endif
