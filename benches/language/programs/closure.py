"""A shape is a tuple of layers, each a string. No crystal can arise here, so none is handled."""

LAYERS = 3
EMPTY = "----"


def trimmed(layers):
    layers = ["".join(layer) for layer in layers[:LAYERS]]
    while layers and layers[-1] == EMPTY:
        layers.pop()
    return tuple(layers)


def pieces(layer):
    """Each pin alone, and each run of solids."""
    runs = []
    for part in range(4):
        if layer[part] == "S" and part > 0 and layer[part - 1] == "S":
            runs[-1].append(part)
        elif layer[part] != "-":
            runs.append([part])
    if len(runs) > 1 and layer[0] == layer[3] == "S":
        runs[0] += runs.pop()
    return runs


def dropped(bottom, top):
    cells = [list(layer) for layer in bottom] + [list(EMPTY) for _ in top]
    for height, layer in enumerate(top, len(bottom)):
        for piece in pieces(layer):
            level = height
            while level > 0 and all(cells[level - 1][part] == "-" for part in piece):
                level -= 1
            for part in piece:
                cells[level][part] = layer[part]
    return trimmed(cells)


def rotate(shape):
    return tuple(layer[3] + layer[:3] for layer in shape)


def destroy_half(shape):
    return dropped((), [layer[:2] + "--" for layer in shape])


def pin_push(shape):
    return trimmed([["-" if part == "-" else "P" for part in shape[0]], *shape]) if shape else shape


def main():
    tops = [("S---",), ("SS--",), ("SSS-",), ("SSSS",), ("P---",)]
    queue = [("SSSS",)]
    seen = set(queue)
    for shape in queue:
        for made in [rotate(shape), destroy_half(shape), pin_push(shape)] + [dropped(shape, top) for top in tops]:
            if made not in seen:
                seen.add(made)
                queue.append(made)
    print(len(seen))


main()
