local function larger(a, b) if a > b then return a else return b end end
local function mixed(a, b) return (a * 31 + b) % 65521 end
local best, hash = 0, 1
for i = 0, 1999999 do
  hash = mixed(hash, i)
  best = larger(best, hash)
end
print(hash + best)
