# SPDX-License-Identifier: GPL-2.0
"""For interfaces.sh: turn what fwpmu printed into lines that each hold one promise.

The first argument names a function below, which gets the text and the other arguments.
"""

import json
import re
import sys

# Objects whose members are named after metrics, places or events, by the end of their path
_BY_NAME = re.compile(r"\.(summary|figures|places|places\.\*|totals|changes)$")
_TYPES = {str: "string", bool: "boolean", int: "integer", float: "number", type(None): "null"}


def _paths(value, path):
    if isinstance(value, dict):
        for name, member in value.items():
            yield from _paths(member, f"{path}.{'*' if _BY_NAME.search(path) else name}")
    elif isinstance(value, list):
        for item in value:
            # The members of a PMU depend on its driver.
            driver = item.get("driver", "") if isinstance(item, dict) else ""
            yield from _paths(item, f"{path}[{driver}]")
    else:
        yield f"{path} {_TYPES[type(value)]}"


def _shown(value):
    return f"{value:.6g}" if isinstance(value, float) else value


def members(text, command):
    """The path and type of each member."""
    return (f"member {command} {line}" for line in _paths(json.loads(text), ""))


def metrics(text, machine):
    """Metrics with their units, and the names that stand for several metrics or events."""
    listing = json.loads(text)
    for metric in listing["metrics"]:
        yield f"metric {machine} {metric['name']} unit={metric['unit']}"
        yield from (f"group {group} {metric['name']}" for group in metric["groups"])
        yield from (f"class {metric['name']} {number} {name}"
                    for number, name in enumerate(metric["classes"]))
    yield from (f"alias {alias['name']}" for alias in listing["aliases"])
    for view in listing["views"]:
        yield from (f"view {view['name']} scope {scope}" for scope in view["scopes"])
        yield from (f"view {view['name']} metric {name}" for name in view["metrics"])


def series(text):
    """Each series with its type and all its labels, and the values that say what it is of."""
    types = dict(re.findall(r"(?m)^# TYPE (\S+) (\S+)", text))
    for name, labels in re.findall(r"(?m)^(\w+)(\S*) ", text):
        shown = [f"{label}={value}" if label in ("scope", "driver", "backend") else label
                 for label, value in sorted(re.findall(r'(\w+)="(.*?)"', labels))]
        yield f"series {name} {types[name]} {{{','.join(shown)}}}"


def log(text, name):
    """What a report has found in a log."""
    report = json.loads(text)
    for key in ("format", "machine", "start", "end", "intervals", "gap_count"):
        yield f"log {name} {key} {report[key]}"
    for section in report["sections"]:
        lead = f"log {name} {section['pmu']} {section['scope']}"
        for key, figure in section["figures"].items():
            yield f"{lead} figure {key} {_shown(figure['value'])}"
        for key, total in section["totals"].items():
            yield f"{lead} total {key} {_shown(float(total))}"


def own_readings(text, machine):
    """The values of a user's metrics."""
    return (f"own {machine} {row['scope']} {row['id']} {row['metric']} {_shown(row['value'])} "
            f"unit={row['unit']}" for row in json.loads(text)["readings"]
            if row["metric"].startswith(("my_", "l1mp")))


def own_view(text):
    """How a report shows a user's view."""
    for section in json.loads(text)["sections"]:
        for view in (view for view in section["views"] if view["name"] == "mine"):
            yield f"own view {view['title']}: {' '.join(view['metrics'])}, by {view['rank']['by']}"
            figure = section["figures"]["my_rate"]
            yield from (f"own my_rate {key} {figure[key]}"
                        for key in ("description", "source", "heading", "decimals"))


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](sys.stdin.read(), *sys.argv[2:]), sep="\n")
