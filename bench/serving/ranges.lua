-- Random 256 KiB ranges of a file of the given size. Every 16 come from a new listener.
local PIECE = 256 * 1024
local size, count, listener

function init(args)
  size, count = tonumber(args[1]), 0
  math.randomseed(os.time())
end

function request()
  if count % 16 == 0 then
    listener = string.format("10.%d.%d.%d", math.random(255), math.random(255), math.random(254))
  end
  count = count + 1
  local start = math.random(0, size - PIECE)
  wrk.headers["Range"] = string.format("bytes=%d-%d", start, start + PIECE - 1)
  wrk.headers["X-Forwarded-For"] = listener
  return wrk.format()
end
