-- Building and parsing text: writes 200 records as JSON and reads them back, SIZE times.
local SIZE = 500

local sub = string.sub

local Parser = {}
Parser.__index = Parser

function Parser:peek() return sub(self.text, self.at, self.at) end

function Parser:value()
  local ch = self:peek()
  if ch == "{" then return self:object() end
  if ch == "[" then return self:array() end
  if ch == '"' then return self:string() end
  local start = self.at
  while self:peek() >= "0" and self:peek() <= "9" do self.at = self.at + 1 end
  return tonumber(sub(self.text, start, self.at - 1))
end

function Parser:string()
  local out = ""
  self.at = self.at + 1
  while self:peek() ~= '"' do
    out = out .. self:peek()
    self.at = self.at + 1
  end
  self.at = self.at + 1
  return out
end

function Parser:array()
  local items = {}
  while self:peek() ~= "]" do
    self.at = self.at + 1
    items[#items + 1] = self:value()
  end
  self.at = self.at + 1
  return items
end

function Parser:object()
  local fields = {}
  while self:peek() ~= "}" do
    self.at = self.at + 1
    local key = self:string()
    self.at = self.at + 1
    fields[key] = self:value()
  end
  self.at = self.at + 1
  return fields
end

local function write(round)
  local records = {}
  for k = 0, 199 do
    records[k + 1] = '{"id":' .. k .. ',"name":"user' .. k * round .. '","scores":[' .. round .. "," .. k * 7 .. "]}"
  end
  return "[" .. table.concat(records, ",") .. "]"
end

local total = 0
for round = 0, SIZE - 1 do
  local records = setmetatable({ text = write(round), at = 1 }, Parser):value()
  for k = 1, #records do
    local record = records[k]
    total = total + record.id + #record.name + record.scores[2]
  end
end
print(string.format("%d", total))
