# SPDX-License-Identifier: GPL-2.0
#
# The guest's test and benchmark programs. programs.py runs this from the top
# of the checkout, with O= and CC= set.

flags := -O1 -Wall -Wextra -pthread -Itests/guest/lib -Iinclude -Itools/include
# __u64 is then unsigned long long on ppc64le too.
flags += -D__SANE_USERSPACE_TYPES__

objects_of = $(patsubst %.c,$(O)/%.o,$(wildcard $(1)))

library := $(call objects_of,tests/guest/lib/*.c)
singles := $(call objects_of,tests/guest/*.c tests/guest/helpers/*.c tools/bench/*.c)
stress  := $(call objects_of,tests/stress/*.c)
ways    := $(call objects_of,tests/ways/*.c)

all: $(singles:.o=) $(if $(stress),$(O)/stress) $(if $(ways),$(O)/ways)

$(singles:.o=): %: %.o $(library)
	$(CC) -pthread -o $@ $^ -lm

$(O)/stress: $(stress)
$(O)/ways: $(ways)
$(O)/stress $(O)/ways: $(library)
	$(CC) -pthread -o $@ $^ -lm

$(O)/%.o: %.c
	mkdir -p $(@D)
	$(CC) $(flags) -MMD -MP -c -o $@ $<

-include $(patsubst %.o,%.d,$(library) $(singles) $(stress) $(ways))
