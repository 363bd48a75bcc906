# SPDX-License-Identifier: GPL-2.0
#
# The fwpmu command.  Needs jansson and libfdt.  O= names a build directory.

O	?= .
CFLAGS	?= -O2 -g

top	:= ../..
version	:= $(shell sed -n 's/^PACKAGE_VERSION="\(.*\)"/\1/p' $(top)/dkms.conf)
flags	:= -std=gnu11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D__SANE_USERSPACE_TYPES__ \
	   -DFWPMU_VERSION='"$(version)"' -Wall -Wextra \
	   -I$(top)/include -I$(top)/tools/include -I$(top)/src
objects	:= $(patsubst %.c,$(O)/%.o,$(wildcard *.c)) $(O)/hv_24x7_catalog.o
compile	= mkdir -p $(@D) && $(CC) $(flags) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(O)/fwpmu: $(objects)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ -ljansson -lfdt $(LDLIBS)

$(O)/%.o: %.c Makefile $(top)/dkms.conf
	$(compile)

# The driver's own parser, so that both see the same events
$(O)/hv_24x7_catalog.o: $(top)/src/hv_24x7/catalog.c Makefile
	$(compile)

clean:
	$(RM) $(O)/fwpmu $(objects) $(objects:.o=.d)

.PHONY: clean

-include $(objects:.o=.d)
