# SPDX-License-Identifier: GPL-2.0
"""The code behind tools/lab. Documentation/lab.md is its manual."""
