# SPDX-License-Identifier: GPL-2.0
"""The code behind tests/run. Documentation/lab.md is its manual."""
