-- Nested arrays of Floats: multiplies two SIZE x SIZE matrices.
local SIZE = 360

local function matrix(n, scale)
  local rows = {}
  for i = 0, n - 1 do
    local row = {}
    for j = 0, n - 1 do row[j + 1] = (i - j) * (i + j) * scale end
    rows[i + 1] = row
  end
  return rows
end

local function multiply(a, b, n)
  local product = {}
  for i = 1, n do
    local left, row = a[i], {}
    for j = 1, n do
      local sum = 0.0
      for k = 1, n do sum = sum + left[k] * b[k][j] end
      row[j] = sum
    end
    product[i] = row
  end
  return product
end

local product = multiply(matrix(SIZE, 0.25), matrix(SIZE, 0.5), SIZE)
print(string.format("%d", math.floor(product[SIZE / 2 + 1][SIZE / 3 + 1])))
