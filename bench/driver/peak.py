"""peak.py COMMAND...: prints the most bytes that a command had resident.

A child's peak starts at its parent's, so this is a small process apart from the driver."""

import resource
import subprocess
import sys

subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
