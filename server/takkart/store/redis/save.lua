-- Saves one change to a room, if it was made on the version that is there. Version 0 deletes it.
--
-- A room is one hash: `version`, `room`, a field `round:N` for each finished round, `part:NAME` for
-- each part, and the journal of the round in play in the fields 1 to `entries`. So a move never
-- copies what came before it.
local key = KEYS[1]
local expected, version, room, entry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local finished_round, seconds, oldest = ARGV[5], ARGV[6], tonumber(ARGV[7])
local channel, notice = ARGV[8], ARGV[9] -- Then fields to set, each with its value.

local count = 0
if expected == '0' then
  if redis.call('EXISTS', key) == 1 then return 0 end
else
  local held = redis.call('HMGET', key, 'version', 'entries')
  if held[1] ~= expected then return 0 end
  count = tonumber(held[2]) or 0
end

local function done()
  if channel and channel ~= '' then redis.call('$PUBLISH', channel, notice) end
  return 1
end

if version == '0' then
  redis.call('DEL', key)
  return done()
end

local first_field = 10
if ARGV[10] == 'entries' then -- The journal of the round in play begins again with `entry`.
  for n = 1, count do redis.call('HDEL', key, string.format('%d', n)) end
  redis.call('HDEL', key, 'entries')
  count, first_field = 0, 12
end

if entry == '' then
  redis.call('HSET', key, 'version', version, 'room', room)
else
  count = count + 1
  local field = string.format('%d', count)
  redis.call('HSET', key, 'version', version, 'room', room, 'entries', field, field, entry)
end
redis.call('EXPIRE', key, seconds)

for i = first_field, #ARGV, 2 do
  if ARGV[i + 1] == '' then
    redis.call('HDEL', key, ARGV[i])
  else
    redis.call('HSET', key, ARGV[i], ARGV[i + 1])
  end
end

if finished_round ~= '0' then
  local pieces = {}
  for first = 1, count, 1000 do -- `unpack` fails at about 8,000 values.
    local fields = {}
    for n = first, math.min(first + 999, count) do fields[#fields + 1] = string.format('%d', n) end
    pieces[#pieces + 1] = table.concat(redis.call('HMGET', key, unpack(fields)))
    redis.call('HDEL', key, unpack(fields))
  end
  redis.call('HDEL', key, 'entries')
  redis.call('HSET', key, 'round:' .. finished_round, table.concat(pieces))
end

if oldest > 0 then
  for _, field in ipairs(redis.call('HKEYS', key)) do
    local round = tonumber(string.match(field, '^round:(%d+)'))
    if round and round < oldest then redis.call('HDEL', key, field) end
  end
end

return done()
