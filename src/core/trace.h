/* SPDX-License-Identifier: GPL-2.0 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM fwpmu

#if !defined(FWPMU_TRACE_H) || defined(TRACE_HEADER_MULTI_READ)
#define FWPMU_TRACE_H

#include <linux/tracepoint.h>

/* The names are copied: the trace buffer outlives a driver's strings. */
TRACE_EVENT(fwpmu_call,
	    TP_PROTO(const char *pmu, const char *call, long status, unsigned int counters),
	    TP_ARGS(pmu, call, status, counters),

	    TP_STRUCT__entry(__array(char, pmu, 32)
			     __array(char, call, 32)
			     __field(long, status)
			     __field(unsigned int, counters)),

	    TP_fast_assign(strscpy_pad(__entry->pmu, pmu, sizeof(__entry->pmu));
			   strscpy_pad(__entry->call, call, sizeof(__entry->call));
			   __entry->status = status;
			   __entry->counters = counters;),

	    TP_printk("pmu=%s call=%s status=%ld counters=%u",
		      __entry->pmu, __entry->call, __entry->status, __entry->counters));

#endif /* FWPMU_TRACE_H */

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#undef TRACE_INCLUDE_FILE
#define TRACE_INCLUDE_FILE trace
#include <trace/define_trace.h>
