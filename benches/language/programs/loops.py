def steps(n):
    count = 0
    while n != 1:
        if n % 2 == 0:
            n = n // 2
        else:
            n = 3 * n + 1
        count += 1
    return count


def main():
    total = 0
    for n in range(1, 40000):
        total = (total + steps(n) * n) % 1000003
    return total


print(main())
