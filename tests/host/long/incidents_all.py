#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
# arch: host
"""As fwpmu_incidents.py, with 100 days of each kind, and one of 1,000 partitions each minute."""

import os

from lib import days
from lib.tap import check, done_testing

SEED = 10000 * int(os.environ.get("SEED", "1"))
LARGEST = (1000, 60)

for index, kind in enumerate(days.KINDS, 1):
    found = sum(days.is_found(SEED + 100 * index + number, kind) for number in range(100))
    print(f"# found {found} of 100")
    check(f"{kind}: at least 95 of 100 come first", found >= 95, True)
    check("and so does one in the largest day", days.is_found(SEED + index, kind, LARGEST), True)
check("100 quiet days have no grave finding",
      [text for number in range(100) for text in days.grave_findings(SEED + number)], [])
check("nor has the largest", days.grave_findings(SEED, LARGEST), [])
done_testing()
