/* SPDX-License-Identifier: GPL-2.0 */
/* The counter sets, and how large each is on a machine.  Pure code. */
#ifndef CPUM_CF_SETS_H
#define CPUM_CF_SETS_H

#include <fwpmu/hwctrset.h>
#include <fwpmu/pure.h>

/* In the order of every reply.  These are also the ids in diag samples. */
enum cf_set {
	CF_BASIC,
	CF_PROBLEM_STATE,
	CF_CRYPTO,
	CF_EXTENDED,
	CF_MT,
	CF_SETS
};

/* The most counters in one set, and in all sets together */
#define CF_SET_MAX	160
#define CF_ALL_MAX	(6 + 6 + 20 + CF_SET_MAX + 48)

/**
 * struct cf_set_info - what no version changes about a set
 * @name: for messages
 * @mask: its bit in the info block, the control word and /dev/hwctr
 * @first: number of its first counter
 * @reserved: how many numbers belong to it
 * @m3: its name for STCCTM
 */
struct cf_set_info {
	const char *name;
	u16 mask;
	u16 first;
	u16 reserved;
	u8 m3;
};

extern const struct cf_set_info cf_sets[CF_SETS];

/* The first set from @set on that is in the mask @sets, or CF_SETS */
static inline enum cf_set cf_next_set(enum cf_set set, u16 sets)
{
	while (set < CF_SETS && !(sets & cf_sets[set].mask))
		set++;
	return set;
}

#define cf_for_each_set(set, sets) \
	for ((set) = cf_next_set(0, sets); (set) < CF_SETS; (set) = cf_next_set((set) + 1, sets))

/**
 * struct cf_machine - what stays the same while the driver is loaded
 * @cfvn: first version number, of the basic and problem-state sets
 * @csvn: second version number, of the others
 * @type: machine type
 * @speed: cycles a microsecond, or 0
 * @size: counters in each set
 * @present: mask of the sets that have any
 */
struct cf_machine {
	u16 cfvn;
	u16 csvn;
	u16 type;
	u32 speed;
	u16 size[CF_SETS];
	u16 present;
};

void cf_machine_set_version(struct cf_machine *machine, u16 cfvn, u16 csvn);

#endif /* CPUM_CF_SETS_H */
