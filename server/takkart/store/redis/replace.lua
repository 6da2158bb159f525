-- Puts a whole room in a key's place, or deletes the key if no field is given.
-- Returns 0 if its version is not the expected one.
local key = KEYS[1]
local expected, channel, ms = ARGV[1], ARGV[2], ARGV[3] -- Then fields and values.

if expected == '0' then
  if redis.call('EXISTS', key) == 1 then return 0 end
elseif expected ~= '' and redis.call('HGET', key, 'version') ~= expected then
  return 0
end

-- A full Redis refuses only a script's first write, and never a deletion.
if ms then redis.call('SET', key, '') end
redis.call('DEL', key)
for i = 4, #ARGV, 2 do redis.call('HSET', key, ARGV[i], ARGV[i + 1]) end
if ms then redis.call('PEXPIRE', key, ms) end

redis.call('$PUBLISH', channel, '')
return 1
