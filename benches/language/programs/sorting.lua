local numbers, by_digits, texts = {}, {}, {}
for i = 1, 300000 do
  numbers[i] = (i - 1) * 1103515245 % 1000003
  by_digits[i], texts[i] = numbers[i], tostring(numbers[i])
end
table.sort(by_digits, function(a, b) return a % 1000 < b % 1000 or a % 1000 == b % 1000 and a > b end)
table.sort(numbers)
table.sort(texts)
print(numbers[150001] + by_digits[150001] + tonumber(texts[150001]))
