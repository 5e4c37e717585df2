numbers = [i * 1103515245 % 1000003 for i in range(300000)]
by_digits = sorted(numbers, key=lambda n: (n % 1000, -n))
print(sorted(numbers)[150000] + by_digits[150000] + int(sorted(map(str, numbers))[150000]))
