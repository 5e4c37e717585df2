def larger(a, b):
    return a if a > b else b


def mixed(a, b):
    return (a * 31 + b) % 65521


def main():
    best = 0
    hash = 1
    for i in range(2000000):
        hash = mixed(hash, i)
        best = larger(best, hash)
    print(hash + best)


main()
