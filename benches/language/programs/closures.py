def main():
    total = 0
    for k in range(1, 21):
        scaled = [x * k % 1009 for x in range(100000)]
        total += sum([x for x in scaled if x > k]) + sum(1 for x in scaled if x % k == 0)
    return total


print(main())
