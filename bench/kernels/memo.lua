-- Maps with Integer keys: remembers the Collatz lengths of SIZE thousand numbers.
local SIZE = 2000
local floor = math.floor
local lengths, longest = { 0 }, 0
for start = 2, SIZE * 1000 - 1 do
  local n, steps = start, 0
  while not lengths[n] do
    n = n % 2 == 0 and floor(n / 2) or 3 * n + 1
    steps = steps + 1
  end
  steps = steps + lengths[n]
  lengths[start] = steps
  if steps > longest then longest = steps end
end
print(longest)
