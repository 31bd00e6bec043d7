"""Times blazediff on a.png and b.png, and prints the timings and the number of changed pixels as JSON.

blazediff has no command line, so it is timed in-process. An optional argument is the path of the diff image to write.
"""

import json
import sys
import timeit

import blazediff


def changed_pixels() -> int:
    return int(blazediff.compare("a.png", "b.png", *sys.argv[1:], threshold=0).diff_count)


print(json.dumps({"pixels": changed_pixels(), "seconds": timeit.repeat(changed_pixels, number=1, repeat=15)}))
