local function steps(n)
  local count = 0
  while n ~= 1 do
    if n % 2 == 0 then n = n // 2 else n = 3 * n + 1 end
    count = count + 1
  end
  return count
end
local total = 0
for n = 1, 39999 do total = (total + steps(n) * n) % 1000003 end
print(total)
