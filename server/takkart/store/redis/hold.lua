-- Sets a holder's share of a quota, and returns what the others hold.
--
-- A quota is one hash, from each holder to "SHARE END START". The clock is Redis's, so that the
-- clocks of the servers need not agree. A share from the future means that it was set back.
local key, holder = KEYS[1], ARGV[1]
local amount, limit, ms = tonumber(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])

local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)

local others = 0
local held = redis.call('HGETALL', key)
for i = 1, #held, 2 do
  local share, ends, starts = string.match(held[i + 1], '(%d+) (%d+) (%d+)')
  if held[i] == holder or tonumber(ends) <= now or tonumber(starts) > now then
    redis.call('HDEL', key, held[i])
  else
    others = others + share
  end
end

local share = math.min(amount, limit - others)
if share > 0 then
  redis.call('HSET', key, holder, string.format('%d %d %d', share, now + ms, now))
  if redis.call('PTTL', key) < ms then redis.call('PEXPIRE', key, ms) end
end
return others
