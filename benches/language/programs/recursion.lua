local function fib(n) if n < 2 then return n else return fib(n - 1) + fib(n - 2) end end
local function choose(n, k)
  if k == 0 or k == n then return 1 end
  return choose(n - 1, k - 1) + choose(n - 1, k)
end
print(fib(31) + choose(23, 11))
