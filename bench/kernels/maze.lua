-- Maps with built keys: searches a 150 x 150 maze breadth first, SIZE times.
local SIZE = 30

local function is_open(x, y, round)
  return x >= 0 and y >= 0 and x < 150 and y < 150 and (x * x + 3 * y * y + x * y + round) % 7 ~= 0
end

local function search(round)
  local moves = { { 1, 0 }, { 0, 1 }, { -1, 0 }, { 0, -1 } }
  local distance = { ["75,75"] = 0 }
  local queue = { { x = 75, y = 75, steps = 0 } }
  local total, head = 0, 1
  while head <= #queue do
    local at = queue[head]
    head = head + 1
    for m = 1, 4 do
      local x, y = at.x + moves[m][1], at.y + moves[m][2]
      if is_open(x, y, round) then
        local key = x .. "," .. y
        if not distance[key] then
          local steps = at.steps + 1
          distance[key] = steps
          queue[#queue + 1] = { x = x, y = y, steps = steps }
          total = total + steps
        end
      end
    end
  end
  return total
end

local total = 0
for round = 0, SIZE - 1 do total = total + search(round) end
print(string.format("%d", total))
