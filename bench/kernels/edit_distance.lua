-- Dynamic programming: the edit distance of two strings of SIZE letters.
local SIZE = 3000

local byte = string.byte

local function letters(seed, size)
  local out = {}
  for i = 1, size do
    seed = seed * 48271 % 2147483647
    out[i] = ("acgt"):sub(seed % 4 + 1, seed % 4 + 1)
  end
  return table.concat(out)
end

local function distance(a, b)
  local above = {}
  for j = 0, #b do above[j + 1] = j end
  for i = 1, #a do
    local row, ch = { i }, byte(a, i)
    for j = 1, #b do
      local best = above[j]
      if ch ~= byte(b, j) then best = best + 1 end
      if above[j + 1] + 1 < best then best = above[j + 1] + 1 end
      if row[j] + 1 < best then best = row[j] + 1 end
      row[j + 1] = best
    end
    above = row
  end
  return above[#b + 1]
end

print(distance(letters(1, SIZE), letters(2, SIZE)))
