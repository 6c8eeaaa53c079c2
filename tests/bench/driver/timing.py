"""Runs contestants in turn, round after round, and keeps the best time of each."""

import subprocess
import time

MOST_ROUNDS = 15
LEAST_ROUNDS = 2


class Failed(Exception):
    """A program that the benchmark needs did not do its job."""


def run(*words, output=subprocess.PIPE, statuses=(0,)):
    """Runs a program and returns what it printed."""
    words = [str(word) for word in words]
    done = subprocess.run(words, stdout=output, stderr=subprocess.PIPE, check=False)
    if done.returncode not in statuses:
        reason = done.stderr.decode(errors="replace")[-2000:]
        raise Failed(f"{' '.join(words)} ended with status {done.returncode}\n{reason}")
    return done.stdout


def inside(*words):
    """A contestant that times its own work and prints the seconds."""
    return lambda: float(run(*words))


def whole(*words, statuses=(0,)):
    """A contestant that is timed from its start to its exit, with its output thrown away."""

    def measure():
        start = time.perf_counter()
        run(*words, output=subprocess.DEVNULL, statuses=statuses)
        return time.perf_counter() - start

    return measure


def contest(contestants, seconds=2.0):
    """Maps each name to its best time. Taking turns spreads other load over all of them."""
    best = {}
    end = time.monotonic() + seconds
    for turn in range(MOST_ROUNDS):
        if turn >= LEAST_ROUNDS and time.monotonic() > end:
            break
        for name, measure in contestants.items():
            best[name] = min(measure(), best.get(name, float("inf")))
    return best
