local counts, names, sums = {}, {}, {}
for i = 0, 1499999 do
  local key = i * 7919 % 50021
  counts[key] = (counts[key] or 0) + 1
end
for i = 0, 999 do names[i] = "name" .. i end
for round = 0, 9 do
  for key, times in pairs(counts) do
    local name = names[key % 1000]
    if sums[name] then sums[name] = sums[name] + times * round else sums[name] = key % 1000 end
  end
end
for key = 0, 24999 do counts[2 * key] = nil end
local total = 0
for _ in pairs(counts) do total = total + 1 end
for _, sum in pairs(sums) do total = total + sum end
print(total)
