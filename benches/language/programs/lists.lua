local function primes(n)
  local is_prime, found = {}, {}
  for i = 1, n do is_prime[i] = true end
  for i = 2, n - 1 do
    if is_prime[i] then
      found[#found + 1] = i
      local j = i * i
      while j < n do is_prime[j] = false; j = j + i end
    end
  end
  return found
end
local function paths(n)
  local grid = {}
  for i = 1, n do
    grid[i] = {}
    for j = 1, n do grid[i][j] = 1 end
  end
  for i = 2, n do
    for j = 2, n do grid[i][j] = (grid[i - 1][j] + grid[i][j - 1]) % 1000003 end
  end
  return grid[n][n]
end
local sum = 0
for _, prime in ipairs(primes(1500000)) do sum = sum + prime end
print(sum + paths(900))
