"""Times the shapez2 package on the operations named as arguments.

Standard input has a game code a line. Each operation is applied to each shape, with the next as
its second input. The output is the mean seconds of a call, an operation a line.
"""

import gc
import sys
import time

from shapez2 import gameObjects, ingameData, shapeOperations as peer

PARTS = ingameData.QUAD_SHAPES_CONFIG
RED = ingameData.DEFAULT_COLOR_SCHEME.colorsByCode["r"]
CONFIG = peer.ShapeOperationConfig(5, PARTS)
CALLS = {
    "rotate": lambda a, b: peer.rotate90CW(a, config=CONFIG),
    "stack": lambda a, b: peer.stack(a, b, config=CONFIG),
    "destroy_half": lambda a, b: peer.halfCut(a, config=CONFIG),
    "swap": lambda a, b: peer.swapHalves(a, b, config=CONFIG),
    "pin_push": lambda a, b: peer.pushPin(a, config=CONFIG),
    "crystal_generator": lambda a, b: peer.genCrystal(a, RED, config=CONFIG),
}

codes = sys.stdin.read().split()
gc.disable()
for name in sys.argv[1:]:
    call = CALLS[name]
    # The package changes its inputs, so each call gets its own, made before the clock starts.
    pairs = [
        [gameObjects.Shape.fromShapeCode(code, PARTS) for code in pair]
        for pair in zip(codes, codes[1:] + codes[:1])
    ]
    started = time.perf_counter()
    for a, b in pairs:
        call(a, b)
    print((time.perf_counter() - started) / len(pairs))
