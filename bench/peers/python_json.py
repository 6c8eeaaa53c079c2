"""python_json.py FILE: prints the seconds that json.loads takes, and then json.dumps."""

import json
import sys
import time
from pathlib import Path

text = Path(sys.argv[1]).read_text(encoding="utf-8")
start = time.process_time()
document = json.loads(text)
loaded = time.process_time()
json.dumps(document)
print(loaded - start, time.process_time() - loaded)
