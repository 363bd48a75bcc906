#!/usr/bin/python3
# SPDX-License-Identifier: GPL-2.0
"""The first finding is the incident that was planted in a made-up day, and a quiet day has none."""

import itertools
import os

from lib import days
from lib.tap import check, done_testing

SEED = 10000 * int(os.environ.get("SEED", "1"))

found = sum(days.is_found(SEED + number, kind)
            for number, kind in zip(range(100), itertools.cycle(days.KINDS)))
print(f"# found {found} of 100")
check("at least 95 of 100 incidents come first", found >= 95, True)
check("twenty quiet days have no grave finding",
      [text for number in range(20) for text in days.grave_findings(SEED + number)], [])
done_testing()
