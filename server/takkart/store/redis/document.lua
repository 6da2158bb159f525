-- Saves a document's next version, if the expected one is there. An empty value deletes it.
local key, expected, value = KEYS[1], ARGV[1], ARGV[2]

if (redis.call('HGET', key, 'version') or '0') ~= expected then return 0 end

if value == '' then
  redis.call('DEL', key)
else
  redis.call('HSET', key, 'version', string.format('%d', expected + 1), 'value', value)
end
return 1
