-- Closures: maps, filters and folds an array SIZE times, with functions made each time.
local SIZE = 40000

local function fold(items, result, combine)
  for i = 1, #items do result = combine(result, items[i]) end
  return result
end

local function transform(items, change)
  return fold(items, {}, function(out, item)
    out[#out + 1] = change(item)
    return out
  end)
end

local function keep(items, wanted)
  return fold(items, {}, function(out, item)
    if wanted(item) then out[#out + 1] = item end
    return out
  end)
end

local items, calls, total = {}, 0, 0
for i = 0, 99 do items[i + 1] = i end
for round = 0, SIZE - 1 do
  local scaled = transform(items, function(x) return x * round + 1 end)
  local kept = keep(scaled, function(x)
    calls = calls + 1
    return x % 3 ~= 0
  end)
  total = total + fold(kept, 0, function(sum, x) return sum + x end)
end
print(string.format("%d", total + calls))
