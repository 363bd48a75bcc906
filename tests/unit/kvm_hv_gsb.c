// SPDX-License-Identifier: GPL-2.0
// sources: src/kvm_hv/gsb.c
/* The guest state buffer codec, against literal bytes. */
#include "../../src/kvm_hv/gsb.h"
#include "tap.h"

static const u8 reply[] = {
	0, 0, 0, 5,
	8, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 0,
	8, 1, 0, 8, 0, 0, 0, 0x02, 0x8f, 0x60, 0, 0,
	8, 2, 0, 8, 0, 0, 0, 0, 0, 0x21, 0x3d, 0,
	8, 3, 0, 8, 0, 0, 0, 0, 0x80, 0, 0, 0,
	8, 4, 0, 8, 1, 2, 3, 4, 5, 6, 7, 8,
};

static u64 values[GSB_VALUES];

static unsigned int parse_with(size_t at, u8 byte)
{
	u8 buf[sizeof(reply)];

	memcpy(buf, reply, sizeof(buf));
	buf[at] = byte;
	return gsb_parse(buf, sizeof(buf), values);
}

static void test_request(void)
{
	u8 buf[GSB_REQUEST_SIZE];
	bool same = true;
	size_t at;

	is(sizeof(buf), 64, "a request has 64 bytes");
	gsb_build(buf);
	for (at = 4; at < sizeof(buf); at += 12)
		same &= !memcmp(buf + at, reply + at, 4);
	ok(same && !memcmp(buf, reply, 4), "it has the count, ids and sizes");
	is(gsb_parse(buf, sizeof(buf), values), 0, "unanswered, it holds no value");
}

static void test_truncated(void)
{
	unsigned int found = 0;
	size_t size;

	for (size = 0; size < sizeof(reply); size++) {
		u8 *exact = malloc(size);

		memcpy(exact, reply, size);
		found |= gsb_parse(exact, size, values);
		free(exact);
	}
	is(found, 0, "every truncated reply is malformed");
}

int main(void)
{
	static const u8 shuffled[] = {
		0, 0, 0, 3,
		8, 3, 0, 8, 0, 0, 0, 0, 0, 0, 0, 33,
		0, 0, 0, 1, 0xff,
		8, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 11,
	};
	static const u64 want[] = { 0, 10995367936, 2178304, 2147483648, 0x0102030405060708 };

	test_request();

	is(gsb_parse(reply, sizeof(reply), values), 0x1f, "a whole reply holds five values");
	ok(!memcmp(values, want, sizeof(want)), "they are big-endian, aligned or not");

	is(gsb_parse(shuffled, sizeof(shuffled), values), 0x09, "elements go by id; 0 is skipped");
	ok(values[0] == 11 && values[3] == 33, "... and keep their values");

	is(parse_with(3, 4), 0x0f, "a missing element is not read as 0");
	is(parse_with(3, 6), 0, "a count past the end");
	is(parse_with(0, 0xff), 0, "a huge count");
	is(parse_with(53, 5), 0, "a reserved id");
	is(parse_with(52, 7), 0, "an id below the range");
	is(parse_with(53, 3), 0, "a repeated id");
	is(parse_with(55, 4), 0, "a short value");
	is(parse_with(54, 1), 0, "a value past the end");
	test_truncated();
	return done_testing();
}
