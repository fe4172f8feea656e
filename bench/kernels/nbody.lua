-- Floats in fields: moves five bodies under gravity for SIZE steps.
local SIZE = 300000

local sqrt = math.sqrt

local function advance(bodies, dt)
  local n = #bodies
  for i = 1, n do
    local a = bodies[i]
    for j = i + 1, n do
      local b = bodies[j]
      local dx, dy, dz = a.x - b.x, a.y - b.y, a.z - b.z
      local square = dx * dx + dy * dy + dz * dz + 0.01
      local pull = dt / (square * sqrt(square))
      local toward_b, toward_a = b.mass * pull, a.mass * pull
      a.vx = a.vx - dx * toward_b
      a.vy = a.vy - dy * toward_b
      a.vz = a.vz - dz * toward_b
      b.vx = b.vx + dx * toward_a
      b.vy = b.vy + dy * toward_a
      b.vz = b.vz + dz * toward_a
    end
    a.x = a.x + dt * a.vx
    a.y = a.y + dt * a.vy
    a.z = a.z + dt * a.vz
  end
end

local bodies = {}
for k = 0, 4 do
  bodies[k + 1] = {
    x = k * 3.0, y = k * k * 0.25, z = k * -0.5, vx = k * -0.01, vy = k * 0.125, vz = 0.03, mass = 10.0 / (1.0 + k * 500.0),
  }
end
for _ = 1, SIZE do advance(bodies, 0.001) end
print(string.format("%d", math.floor(bodies[1].x * 1000.0)))
