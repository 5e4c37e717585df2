def main():
    counts = {}
    for i in range(1500000):
        key = i * 7919 % 50021
        counts[key] = counts.get(key, 0) + 1
    names = [f"name{i}" for i in range(1000)]
    sums = {}
    for round in range(10):
        for key, times in counts.items():
            name = names[key % 1000]
            if name in sums:
                sums[name] += times * round
            else:
                sums[name] = key % 1000
    for key in range(25000):
        del counts[2 * key]
    return len(counts) + sum(sums.values())


print(main())
