"""Skips a test, and says why, when a program that it needs is missing."""

import shutil
import unittest


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            raise unittest.SkipTest(f"{program} is not installed")
