-- An address that no cache has seen, each time.
local count = os.time() * 1000000

function request()
  count = count + 1
  return wrk.format(nil, string.format("%s?visit=%d", wrk.path, count))
end
