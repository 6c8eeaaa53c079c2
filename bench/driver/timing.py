"""Runs contestants in turn, round after round, and keeps the best time of each.

A time is the lesser of elapsed and processor time, which leaves out the turns of other programs."""

import resource
import subprocess
import time

MOST_ROUNDS = 15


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


def works(*words):
    try:
        run(*words)
    except (Failed, OSError):
        return False
    return True


def inside(*words):
    """A contestant that times its own work and prints the seconds: one figure, or several."""
    return lambda: [float(figure) for figure in run(*words).split()]


def used_by_children():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def whole(*words, statuses=(0,)):
    """A contestant that is timed from its start to its exit, with its output thrown away."""

    def measure():
        used, start = used_by_children(), time.perf_counter()
        run(*words, output=subprocess.DEVNULL, statuses=statuses)
        return [min(time.perf_counter() - start, used_by_children() - used)]

    return measure


def contest(contestants, seconds, least_rounds=2):
    """Maps each name to its best time. Taking turns spreads other load over all contestants.

    One that gives several figures has a tuple of names. Rounds go on for `seconds`, and one
    contestant that is slow by nature does not use up the rounds of the others."""
    best = {}
    spent = dict.fromkeys(contestants, 0.0)
    for turn in range(MOST_ROUNDS):
        for names, measure in contestants.items():
            if turn >= least_rounds and spent[names] > seconds / len(contestants):
                continue
            start = time.monotonic()
            for name, taken in zip(names if isinstance(names, tuple) else (names,), measure()):
                best[name] = min(taken, best.get(name, taken))
            spent[names] += time.monotonic() - start
    return best
