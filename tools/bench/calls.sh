#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Our firmware calls on any kernel, be it one for which no peer builds.
exec /bench/calls
