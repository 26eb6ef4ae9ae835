"""Jobs for the runner's tests. A worker must be able to import them, and quickly."""

import os
import time


def square_and_process(item):
    return item * item, os.getpid()


def same(block):
    return block


def slowly(block):
    time.sleep(0.16 * len(block))
    return block, os.getpid()


def refuse_seven(item):
    if item == 7:
        raise ValueError("not seven")
    return item


class DiesAtSeven:
    """Its process ends there: every time, or only until the file `excuse` exists."""

    def __init__(self, excuse=None):
        self.excuse = excuse

    def __call__(self, item):
        if item == 7 and not (self.excuse and self.excuse.exists()):
            if self.excuse:
                self.excuse.touch()
            os._exit(1)
        return item
