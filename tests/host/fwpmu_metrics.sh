#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# fwpmu metrics.  The figures themselves are in tests/unit/metric.c.
. tests/host/lib/mock_machine.sh

names() {
	run metrics --json "$@" | json '*(m["name"] for m in j["metrics"])'
}

has "$(flat metrics rni --machine 3932)" \
	"Machines: z16 Formula: 4.1 * (0.45 * l3p + 1.3 * l4lp + 5.0 * l4rp + 6.1 * memp) / 100 Source: second-hand" \
	"a machine's own formula, and its source"
for machine in z13 z14 z15 z16 z17; do
	is "$(names capacity --machine $machine)" "cpi l1mp l2p l3p l4lp l4rp memp rni lspr" \
		"$machine has the whole capacity view, each metric once"
done
is "$(run metrics --json --machine z16 | json '*(v["name"] for v in j["views"])')" \
	"cycles capacity accelerators smt" "and no view of Power's"
is "$(names l1mp --machine power10)" "" "nor the other way round"
is "$(names a_links | wc -w)" 8 "a group"
has "$(flat metrics cycles)" "The first of: HPM_PCYC, CPM_PCYC" "a name that stands for events is explained"
refuses "an unknown metric" 1 "did you mean rni?" metrics rnii
refuses "an unknown machine" 2 "z13 to z17" metrics --machine z99

file=$work/mine.json
put "$file" '[{"MetricName": "mine", "MetricExpr": "cpi * 2", "ScaleUnit": "100%", "PublicDescription": "x",' \
	'"BriefDescription": "two\u001b[2J"}]'
is "$(flat metrics mine --metrics "$file")" "mine two?[2J Formula: cpi * 2 Times: 100 Unit: % Source: $file " \
	"a user's file, whose text stays text"
put "$file" '[{"MetricName": "a", "MetricExpr": "1"}, {"MetricName": "busy", "MetricExpr": "A + * B"}]'
refuses "a wrong formula" 1 "entry 2 (busy): at character 5: found '*'" metrics --metrics "$file"
put "$file" '[{"MetricName": "a"}]'
refuses "no formula" 1 "needs a MetricName and a MetricExpr" metrics --metrics "$file"
put "$file" '[{"ViewName": "v", "Scopes": "chip", "Metrics": "nothing"}]'
refuses "a view of nothing" 1 "no metric nothing" metrics --metrics "$file"
put "$file" '[' '{"MetricName" "a"}]'
refuses "no JSON" 1 "line 2, column" metrics --metrics "$file"
refuses "no file" 1 "No such file" metrics --metrics "$work/none"

done_testing
