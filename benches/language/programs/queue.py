from collections import deque


def search(n):
    moves = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
    seen = {(0, 0)}
    queue = deque([(0, 0, 0)])
    total = 0
    while queue:
        x, y, steps = queue.popleft()
        total += steps
        for dx, dy in moves:
            a = x + dx
            b = y + dy
            if a >= 0 and b >= 0 and a < n and b < n and (a, b) not in seen:
                seen.add((a, b))
                queue.append((a, b, steps + 1))
    return total


print(search(400))
