local function map(n, f)
  local list = {}
  for x = 0, n - 1 do list[x + 1] = f(x) end
  return list
end
local function filter(items, f)
  local list = {}
  for _, x in ipairs(items) do if f(x) then list[#list + 1] = x end end
  return list
end
local total = 0
for k = 1, 20 do
  local scaled = map(100000, function(x) return x * k % 1009 end)
  for _, x in ipairs(filter(scaled, function(x) return x > k end)) do total = total + x end
  total = total + #filter(scaled, function(x) return x % k == 0 end)
end
print(total)
