// SPDX-License-Identifier: GPL-2.0
/*
 * A call asks from the lowest index that is still wanted.  Its reply settles each
 * counter up to its highest label: with a value, or as absent.  A failure settles
 * all of that request.  So absent places and refusals cost no further calls.
 *
 * Nothing is remembered of a place, and one that comes back counts at once.
 */
#include "reader.h"

/* Nobody knows whether the version changes a layout. */
static bool same_request(const struct gpci_question *a, const struct gpci_question *b)
{
	return a->layout == b->layout && a->version == b->version && a->secondary == b->secondary;
}

/* Only the first element of such a reply can be told. */
static bool stands_alone(const struct gpci_question *question)
{
	return question->index == GPCI_OWN || !question->layout->label_size ||
	       question->layout->request == GPCI_PLACEMENT;
}

/* The offset of the element with this label, or -1 */
static int find(const struct gpci_reply *reply, u64 label)
{
	const struct gpci_question *asked = &reply->asked;
	unsigned int at;
	u64 guess;

	if (!reply->count)
		return -1;
	if (stands_alone(asked))
		return asked->index == GPCI_OWN || gpci_label(reply, 0) == label ? 0 : -1;
	if (label > reply->last)
		return -1;

	/* Mostly they are in order, and none is missing. */
	guess = label - gpci_label(reply, 0);
	if (guess < reply->count && gpci_label(reply, guess * reply->size) == label)
		return guess * reply->size;
	for (at = 0; at < reply->used; at += reply->size)
		if (gpci_label(reply, at) == label)
			return at;
	return -1;
}

/* A short field wraps, or falls if the step is half of its range or more, as a long one does. */
static void take_value(const struct gpci_kept *kept, struct gpci_counter *counter, size_t at)
{
	const struct gpci_reply *reply = &kept->reply;
	size_t last_byte = at + counter->offset + counter->length - 1;
	u64 raw = gpci_field(reply, at + counter->offset, counter->length);
	unsigned int shift = 64 - 8 * counter->length;

	if (last_byte - at >= reply->size && reply->asked.layout->request != GPCI_PLACEMENT)
		at = last_byte - last_byte % reply->size;
	counter->value += (s64)((raw - counter->value) << shift) >> shift;
	counter->epoch = (u64)kept->moves << 32 | gpci_label(reply, at);
	counter->err = 0;
}

/* False if this reply has nothing to say of the counter. */
static bool settle(const struct gpci_kept *kept, struct gpci_counter *counter)
{
	const struct gpci_question *question = &counter->question;
	const struct gpci_reply *reply = &kept->reply;
	unsigned int end = counter->offset + counter->length;
	bool first = question->index == reply->asked.index;
	u64 label;
	int at;

	if (!same_request(question, &reply->asked) || question->index < reply->asked.index ||
	    (!first && stands_alone(question)))
		return false;
	if (kept->err) {
		counter->err = kept->err;
		return true;
	}

	label = gpci_label_wanted(question);
	if (!first && reply->more && label > reply->last)
		return false;
	at = find(reply, label);
	/* An offset into later elements counts from the start of a reply. */
	if (!first && at >= 0 && end > reply->size)
		return false;
	if (at >= 0 && at + end <= reply->used)
		take_value(kept, counter, at);
	else
		counter->err = -ENODATA;
	return true;
}

static bool is_poor(const struct gpci_kept *kept)
{
	const struct gpci_reply *reply = &kept->reply;

	return !kept->err && reply->more && !stands_alone(&reply->asked) &&
	       (reply->last - gpci_label_wanted(&reply->asked) + 1) * reply->size < GPCI_ROOM / 2;
}

static const struct gpci_question *lowest_like(const struct gpci_counter *list)
{
	const struct gpci_question *lowest = &list->question;

	while ((list = list->next))
		if (list->question.index < lowest->index && same_request(&list->question, lowest))
			lowest = &list->question;
	return lowest;
}

/**
 * gpci_read() - settle each counter of a list, with new replies
 * @reader: the reader
 * @list: the counters; used up
 * @ahead: the replies may serve other reads
 * @poor_calls: counts towards GPCI_POOR_CALLS
 *
 * Return: false if some got -EIO because firmware gives too little at a time.
 */
bool gpci_read(struct gpci_reader *reader, struct gpci_counter *list, bool ahead,
	       unsigned int *poor_calls)
{
	bool enough = true;

	while (list) {
		struct gpci_kept *kept = &reader->kept[++reader->serial % GPCI_KEPT];
		struct gpci_counter **link = &list, *counter;
		bool give_up;

		kept->reply.asked = *lowest_like(list);
		kept->ahead = ahead;
		kept->err = gpci_call(reader, kept);
		give_up = is_poor(kept) && ++*poor_calls >= GPCI_POOR_CALLS;

		while ((counter = *link)) {
			if (kept->err == -EBUSY) {
				counter->err = -EBUSY;
			} else if (!settle(kept, counter)) {
				if (!give_up || stands_alone(&counter->question) ||
				    !same_request(&counter->question, &kept->reply.asked)) {
					link = &counter->next;
					continue;
				}
				counter->err = -EIO;
				enough = false;
			}
			counter->serial = reader->serial;
			*link = counter->next;
		}
	}
	return enough;
}

/**
 * gpci_recall() - settle a counter from a reply that is newer than its last
 * @reader: the reader
 * @counter: the counter
 * @since_ns: the reply must have been asked for after this
 * @ahead: and for a read that reads ahead
 *
 * Return: false if none is kept.
 */
bool gpci_recall(struct gpci_reader *reader, struct gpci_counter *counter, u64 since_ns,
		 bool ahead)
{
	u64 serial;

	for (serial = reader->serial;
	     serial > counter->serial && reader->serial - serial < GPCI_KEPT; serial--) {
		const struct gpci_kept *kept = &reader->kept[serial % GPCI_KEPT];

		if ((s64)(kept->asked_ns - since_ns) <= 0)
			break;
		if (!kept->err && (kept->ahead || !ahead) && settle(kept, counter)) {
			counter->serial = serial;
			return true;
		}
	}
	return false;
}
