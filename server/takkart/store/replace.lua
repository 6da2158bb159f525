-- Puts a whole room in a key's place, or deletes the key if no field is given.
-- Returns how many processes listen to the room, or nil if its version is not the expected one.
local key = KEYS[1]
local expected, channel, ms = ARGV[1], ARGV[2], ARGV[3] -- Then fields and values.

if expected == '0' then
  if redis.call('EXISTS', key) == 1 then return nil end
elseif expected ~= '' and redis.call('HGET', key, 'version') ~= expected then
  return nil
end

-- A full Redis refuses only a script's first write, and never a deletion.
if ms then redis.call('SET', key, '') end
redis.call('DEL', key)
for i = 4, #ARGV, 2 do redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
if ms then redis.call('PEXPIRE', key, ms) end

return redis.call('$PUBLISH', channel, '')
