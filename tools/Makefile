# SPDX-License-Identifier: GPL-2.0
#
# The three programs of the fwpmu command, in the build directory O=.  They need
# jansson, libfdt and libsmartcols, and all but fwpmu itself also libcsv.

O	?= $(top)/build/tools
CFLAGS	?= -O2 -g
PROGRAMS ?= fwpmu fwpmu-report fwpmu-sim

top	:= ..
version	:= $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(top)/dkms.conf)
flags	:= -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D__SANE_USERSPACE_TYPES__ \
	   -DFWPMU_VERSION='"$(version)"' -Wall -Wextra -Wno-unused-parameter \
	   -Wno-missing-field-initializers \
	   -iquote . -I$(top)/include -Iinclude -I$(top)/src
compile	= mkdir -p $(@D) && $(CC) $(flags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
link	= $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -lsmartcols -ljansson -lm $(1) $(LDLIBS)

# The objects for all sources under some folders
under	= $(patsubst %.c,$(O)/objects/%.o,$(sort $(shell find $(1) -name '*.c')))
# The drivers' own parser and names, so that both see the same events
common	:= $(call under,lib/base lib/command lib/system lib/pmu lib/model) \
	   $(O)/objects/src/cpum_cf/extended_names.o
profiles := $(call under,lib/profile) $(O)/objects/src/hv_24x7/catalog.o

all: $(addprefix $(O)/,$(PROGRAMS))

$(O)/fwpmu: $(common) $(profiles) $(call under,lib/live fwpmu)
	$(call link,-lfdt)

$(O)/fwpmu-report: $(common) $(call under,lib/log fwpmu-report)
	$(call link,-lcsv)

$(O)/fwpmu-sim: $(common) $(profiles) $(call under,lib/log fwpmu-sim) \
		$(O)/objects/src/sim/hv_24x7/catalog.o
	$(call link,-lfdt -lcsv)
	ln -sfn $(CURDIR)/fwpmu-sim/data $(O)/fwpmu-data

# For the lab's guests alone
$(O)/events: $(common) $(call under,compare)
	$(call link)

$(O)/objects/src/%.o: $(top)/src/%.c Makefile
	$(compile)

$(O)/objects/%.o: %.c Makefile $(top)/dkms.conf
	$(compile)

# Neither the compiler nor ccache knows what .incbin reads.
$(O)/objects/lib/model/builtin.o: $(wildcard lib/metrics/*.json)
$(O)/objects/fwpmu-report/html.o: fwpmu-report/page.css
$(O)/objects/lib/model/builtin.o $(O)/objects/fwpmu-report/html.o: export CCACHE_DISABLE = 1

clean:
	$(RM) -r $(O)/objects $(addprefix $(O)/,$(PROGRAMS) fwpmu-data)

.PHONY: all clean

-include $(shell find $(O)/objects -name '*.d' 2>/dev/null)
