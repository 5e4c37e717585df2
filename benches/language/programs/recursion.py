def fib(n):
    return n if n < 2 else fib(n - 1) + fib(n - 2)


def choose(n, k):
    if k == 0 or k == n:
        return 1
    return choose(n - 1, k - 1) + choose(n - 1, k)


print(fib(31) + choose(23, 11))
