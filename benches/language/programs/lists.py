def primes(n):
    is_prime = []
    for i in range(n):
        is_prime.append(True)
    found = []
    for i in range(2, n):
        if is_prime[i]:
            found.append(i)
            j = i * i
            while j < n:
                is_prime[j] = False
                j += i
    return found


def paths(n):
    grid = [[1 for _ in range(n)] for _ in range(n)]
    for i in range(1, n):
        for j in range(1, n):
            grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) % 1000003
    return grid[-1][-1]


print(sum(primes(1500000)) + paths(900))
