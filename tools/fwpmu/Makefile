# SPDX-License-Identifier: GPL-2.0
#
# The fwpmu command.  Needs jansson, libfdt and libcsv.  O= names a build directory.

O	?= .
CFLAGS	?= -O2 -g

top	:= ../..
version	:= $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(top)/dkms.conf)
flags	:= -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D__SANE_USERSPACE_TYPES__ \
	   -DFWPMU_VERSION='"$(version)"' -Wall -Wextra -Wno-unused-parameter \
	   -Wno-missing-field-initializers \
	   -iquote . -I$(top)/include -I$(top)/tools/include -I$(top)/src
objects	:= $(patsubst %.c,$(O)/%.o,$(wildcard *.c */*.c */*/*.c)) $(O)/hv_24x7_catalog.o \
	   $(O)/cpum_cf_names.o $(O)/sim_catalog.o
compile	= mkdir -p $(@D) && $(CC) $(flags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(O)/fwpmu: $(objects)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -ljansson -lfdt -lcsv -lm $(LDLIBS)
	ln -sfn $(CURDIR)/data $(O)/fwpmu-data

$(O)/%.o: %.c Makefile $(top)/dkms.conf
	$(compile)

# The driver's own parser, so that both see the same events
$(O)/hv_24x7_catalog.o: $(top)/src/hv_24x7/catalog.c Makefile
	$(compile)

$(O)/cpum_cf_names.o: $(top)/src/cpum_cf/extended_names.c Makefile
	$(compile)

$(O)/sim_catalog.o: $(top)/src/sim/hv_24x7/catalog.c Makefile
	$(compile)

$(O)/metric/builtin.o: $(wildcard metric/data/*.json)

clean:
	$(RM) $(O)/fwpmu $(O)/fwpmu-data $(objects) $(objects:.o=.d)

.PHONY: clean

-include $(objects:.o=.d)
