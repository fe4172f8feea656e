-- Enums and match: evaluates an expression tree for SIZE values of its variable.
local SIZE = 20000

local function build(depth, seed)
  if depth == 0 then return seed % 3 == 0 and { "Var" } or { "Num", seed % 10 } end
  local left = build(depth - 1, (seed * 7 + 1) % 1009)
  if seed % 5 == 0 then return { "Twice", left } end
  return { seed % 2 == 0 and "Add" or "Mul", left, build(depth - 1, (seed * 11 + 3) % 1009) }
end

local function value(e, x)
  local tag = e[1]
  if tag == "Num" then return e[2] end
  if tag == "Var" then return x end
  if tag == "Twice" then return 2 * value(e[2], x) end
  if tag == "Add" then return value(e[2], x) + value(e[3], x) end
  return value(e[2], x) * value(e[3], x) % 10007
end

local tree, total = build(10, 1), 0
for x = 0, SIZE - 1 do total = total + value(tree, x) end
print(string.format("%d", total))
