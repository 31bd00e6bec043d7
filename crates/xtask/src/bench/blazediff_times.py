"""Times blazediff on a.png and b.png inside one process, since it has no command. An argument names its picture."""

import json
import sys
import timeit

import blazediff


def changed_pixels() -> int:
    return int(blazediff.compare("a.png", "b.png", *sys.argv[1:], threshold=0).diff_count)


print(json.dumps({"pixels": changed_pixels(), "seconds": timeit.repeat(changed_pixels, number=1, repeat=15)}))
