local words, digits = {}, {}
for i = 0, 299999 do words[#words + 1] = "w" .. i * 7919 % 10007 .. ":" .. i end
local text = table.concat(words, " ")
for letter in text:gmatch(".") do
  if letter == "7" or letter == "9" then digits[#digits + 1] = letter end
end
local total = #table.concat(digits)
for word in text:gmatch("[^ ]+") do
  if word:sub(1, 2) == "w1" then total = total + tonumber(word:match(":(.*)")) end
  total = total + #word:sub(2):gsub("00", "0")
end
print(total)
