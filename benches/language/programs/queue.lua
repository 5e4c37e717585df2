-- Lua has no pairs that can be keys, so a place is one number.
local n = 400
local moves = { { 1, 2 }, { 2, 1 }, { -1, 2 }, { -2, 1 }, { 1, -2 }, { 2, -1 }, { -1, -2 }, { -2, -1 } }
local seen, queue, first, total = { [0] = true }, { { 0, 0, 0 } }, 1, 0
while first <= #queue do
  local x, y, steps = table.unpack(queue[first])
  first = first + 1
  total = total + steps
  for _, move in ipairs(moves) do
    local a, b = x + move[1], y + move[2]
    if a >= 0 and b >= 0 and a < n and b < n and not seen[a * n + b] then
      seen[a * n + b] = true
      queue[#queue + 1] = { a, b, steps + 1 }
    end
  end
end
print(total)
