/* SPDX-License-Identifier: GPL-2.0 */
/* Dying with a message, and allocation that does so when memory runs out. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <fwpmu/pure.h>

/* One line on standard error.  die() then exits with 1. */
__printf(1, 2) void note(const char *fmt, ...);
__printf(1, 2) _Noreturn void die(const char *fmt, ...);

/* Dies if @memory is NULL. */
void *allocated(void *memory);
/* xgrow() resizes an array. */
void *xcalloc(size_t count, size_t size);
void *xgrow(void *array, size_t count, size_t size);
/* The same, with room for one item more than @count; for push() */
void *with_room(void *array, size_t count, size_t size);
char *xstrdup(const char *text);
__printf(1, 2) char *xasprintf(const char *fmt, ...);
__printf(1, 0) char *xvasprintf(const char *fmt, va_list args);

/* In a function like printf(): its text, as a string to free */
#define formatted(fmt) ({			\
	va_list args_;				\
	char *text_;				\
						\
	va_start(args_, fmt);			\
	text_ = xvasprintf(fmt, args_);		\
	va_end(args_);				\
	text_;					\
})

/* Add an item to an array that nothing else resizes, and return its address. */
#define push(array, count, ...) ({					\
	typeof(*(array)) item_ = (__VA_ARGS__);				\
									\
	(array) = with_room(array, count, sizeof(item_));		\
	(typeof(array))memcpy(&(array)[(count)++], &item_, sizeof(item_)); \
})

/* Each item of an array, which may be NULL if it has none */
#define for_each(item, array, count) \
	for (typeof(&*(array)) item = (array); item && item < (array) + (count); item++)

#define container_of(pointer, type, member) ((type *)((char *)(pointer) - offsetof(type, member)))

static inline void free_pointer(void *pointer)
{
	free(*(void **)pointer);
}

/* A local pointer that is freed when it goes out of scope */
#define __autofree __attribute__((__cleanup__(free_pointer)))

#endif /* BASE_MEMORY_H */
