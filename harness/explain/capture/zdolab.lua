-- Wireshark dissector for captures written by `zdolab run --pcap`.
-- The messages follow Valheim's format. The datagram framing is zdolab's own, since Steam's is
-- encrypted: this cannot read the real game's traffic.

local stream = Proto("zdolab", "zdolab stream")
local game = Proto("valheim", "Valheim message")

local KINDS = { [0] = "data", "connect", "accept", "close", "close ack" }
local STATUSES = {
  [0] = "None", "Connecting", "Connected", "ErrorVersion", "ErrorDisconnected", "ErrorConnectFailed",
  "ErrorPassword", "ErrorAlreadyConnected", "ErrorBanned", "ErrorFull", "ErrorPlatformExcluded",
  "ErrorCrossplayPrivilege", "ErrorKicked",
}
-- The capture's own notes name every hash. These let a capture that lost its notes still be read.
local BUILT_IN = {
  ["0"] = "ping", ["-667652280"] = "RoutedRPC", ["-1975616347"] = "ZDOData", ["199378019"] = "DestroyZDO",
  ["-725574882"] = "PeerInfo", ["1021693670"] = "ClientHandshake",
}
local HEADER_BYTES, INFO_MAX = 35, 8

local function declare(proto, prefix, list)
  local by_name, all = {}, {}
  for _, each in ipairs(list) do
    local name, kind, label, values = each[1], each[2], each[3], each[4]
    by_name[name] = values and ProtoField[kind](prefix .. name, label, base.DEC, values)
      or ProtoField[kind](prefix .. name, label)
    all[#all + 1] = by_name[name]
  end
  proto.fields = all
  return by_name
end

local s = declare(stream, "zdolab.", {
  { "from", "string", "From" }, { "to", "string", "To" }, { "peer", "string", "Client" },
  { "kind", "uint8", "Kind", KINDS }, { "connection", "uint16", "Connection" },
  { "number", "uint32", "Datagram number" }, { "sent", "int64", "Sent at (microseconds)" },
  { "echo", "int64", "Echo (microseconds)" }, { "ack_number", "uint32", "Highest datagram received" },
  { "ack_below", "uint32", "All segments received below" }, { "ack_range", "string", "Also received" },
  { "segment", "uint32", "Segment" }, { "resent", "bool", "Resent" }, { "note", "string", "Note" },
})
local g = declare(game, "valheim.", {
  { "rpc", "string", "RPC" }, { "routed", "string", "Routed method" }, { "size", "uint32", "Size" },
  { "sender", "string", "Sender" }, { "target", "string", "Target" }, { "call", "int64", "Call" },
  { "object", "string", "Object" }, { "invalidated", "string", "Invalidated" },
  { "owner", "string", "Owner" }, { "owner_revision", "uint16", "Owner revision" },
  { "data_revision", "uint32", "Data revision" }, { "position", "string", "Position" },
  { "rotation", "string", "Rotation" }, { "prefab", "string", "Prefab" },
  { "persistent", "bool", "Persistent" }, { "distant", "bool", "Distant" },
  { "type", "uint8", "Type", { [0] = "Default", "Prioritized", "Solid", "Terrain" } },
  { "key", "string", "Key" }, { "value", "string", "Value" }, { "version", "string", "Game version" },
  { "network_version", "uint32", "Network version" }, { "player", "string", "Player" },
  { "status", "int32", "Status", STATUSES }, { "time", "double", "World time" },
  { "arguments", "bytes", "Arguments" },
})
local undecoded = ProtoExpert.new(
  "valheim.undecoded", "Not in the game's layout for this RPC", expert.group.UNDECODED, expert.severity.NOTE)
game.experts = { undecoded }

local names, streams, segments_seen
function stream.init()
  names = { peer = {}, session = { ["0"] = "nobody" }, object = {}, option = {}, hash = {} }
  streams, segments_seen = {}, {}
end

local function has_bit(flags, bit) return math.floor(flags / bit) % 2 == 1 end

-- A reader takes ranges off a message in order. It raises a Lua error at the end, before Wireshark can.
local Reader = {}
Reader.__index = Reader

function Reader:left() return self.tvb:len() - self.at end

function Reader:take(size)
  if size < 0 or size > self:left() then error("cut short") end
  self.at = self.at + size
  return self.tvb(self.at - size, size)
end

function Reader:since(start) return self.tvb(start, self.at - start) end

function Reader:hash()
  local range = self:take(4)
  local key = string.format("%d", range:le_int())
  return range, names.hash[key] or BUILT_IN[key] or "#" .. key
end

function Reader:session()
  local range = self:take(8)
  local id = tostring(range:le_int64())
  return range, names.session[id] or id
end

function Reader:object()
  local range = self:take(12)
  local id = string.format("%s:%d", tostring(range(0, 8):le_int64()), range(8, 4):le_uint())
  return range, names.object[id] or id
end

function Reader:floats(count)
  local range, parts = self:take(4 * count), {}
  for index = 1, count do parts[index] = string.format("%.7g", range(4 * index - 4, 4):le_float()) end
  return range, table.concat(parts, ", ")
end

function Reader:string()
  local start, size, scale = self.at, 0, 1
  repeat
    local byte = self:take(1):uint()
    size, scale = size + byte % 128 * scale, scale * 128
  until byte < 128
  local text = size > 0 and self:take(size):string(ENC_UTF_8) or ""
  return self:since(start), text
end

function Reader:count()
  local first = self:take(1):uint()
  if first < 128 or names.option.counts == "byte" then return first end
  return (first - 128) * 256 + self:take(1):uint()
end

-- The seven tables of a record, in the order of their flags.
local TABLES = {
  function(reader) return reader:floats(1) end,
  function(reader) return reader:floats(3) end,
  function(reader) return reader:floats(4) end,
  function(reader) local range = reader:take(4); return range, string.format("%d", range:le_int()) end,
  function(reader) local range = reader:take(8); return range, tostring(range:le_int64()) end,
  function(reader) return reader:string() end,
  function(reader)
    local start, size = reader.at, reader:take(4):le_int()
    if size ~= 0 then reader:take(size) end
    return reader:since(start), string.format("%d bytes", size)
  end,
}

local function record(reader, tree)
  local start = reader.at
  local id_range, object = reader:object()
  local item = tree:add(g.object, id_range, object)
  item:add_le(g.owner_revision, reader:take(2))
  local revision = reader:take(4)
  item:add_le(g.data_revision, revision)
  local owner_range, owner = reader:session()
  item:add(g.owner, owner_range, owner)
  item:add(g.position, reader:floats(3))
  reader:take(4)
  local flags_range = reader:take(2)
  local flags = flags_range:le_uint()
  item:add(g.persistent, flags_range, has_bit(flags, 0x100))
  item:add(g.distant, flags_range, has_bit(flags, 0x200))
  item:add(g.type, flags_range, math.floor(flags / 0x400) % 4)
  local prefab_range, prefab = reader:hash()
  item:add(g.prefab, prefab_range, prefab)
  if has_bit(flags, 0x1000) then item:add(g.rotation, reader:floats(3)) end
  if has_bit(flags, 0x1) then item:add(reader:take(13), "Connection") end
  for index, read_value in ipairs(TABLES) do
    for _ = 1, has_bit(flags, 2 ^ index) and reader:count() or 0 do
      local key_range, key = reader:hash()
      local value_range, value = read_value(reader)
      item:add(g.key, key_range, key):append_text(" = " .. value):add(g.value, value_range, value)
    end
  end
  item:set_len(reader.at - start)
  item:append_text(string.format(" (%s), revision %d, owner %s", prefab, revision:le_uint(), owner))
  return object:match("^%-?%d+:%d+$") and prefab or object
end

local function listed(words)
  local shown = { (table.unpack or unpack)(words, 1, math.min(#words, INFO_MAX)) }
  if #words > INFO_MAX then shown[#shown + 1] = string.format("%d more", #words - INFO_MAX) end
  return table.concat(shown, ", ")
end

-- Each reads the arguments that it knows, and returns words for the Info column.
local RPCS = {}

function RPCS.ping(reader) return reader:take(1):uint() == 0 and "reply" or nil end

function RPCS.ZDOData(reader, tree)
  reader:take(4)
  for _ = 1, reader:take(4):le_int() do tree:add(g.invalidated, reader:object()) end
  local objects = {}
  while reader:left() > 12 do objects[#objects + 1] = record(reader, tree) end
  reader:take(12)
  return listed(objects)
end

function RPCS.RoutedRPC(reader, tree)
  reader:take(4)
  tree:add_le(g.call, reader:take(8))
  tree:add(g.sender, reader:session())
  local target_range, target = reader:session()
  tree:add(g.target, target_range, target_range:le_int64() == Int64(0) and "everybody" or target)
  local object_range, object = reader:object()
  local method_range, method = reader:hash()
  tree:add(g.routed, method_range, method)
  reader:take(4)
  if method == "DestroyZDO" then
    reader:take(4)
    for _ = 1, reader:take(4):le_int() do tree:add(g.object, reader:object()) end
  end
  if object == "0:0" then return method end
  tree:add(g.object, object_range, object)
  return method .. " on " .. object
end

function RPCS.PeerInfo(reader, tree)
  reader:take(4)
  tree:add(g.sender, reader:session())
  local version_range, version = reader:string()
  tree:add(g.version, version_range, version)
  tree:add_le(g.network_version, reader:take(4))
  tree:add(g.position, reader:floats(3))
  tree:add(g.player, reader:string())
  return version
end

function RPCS.Error(reader, tree)
  local range = reader:take(4)
  tree:add_le(g.status, range)
  return STATUSES[range:le_int()]
end

function RPCS.NetTime(reader, tree) tree:add_le(g.time, reader:take(8)) end

function RPCS.CharacterID(reader, tree) tree:add(g.object, reader:object()) end

function RPCS.ServerSyncedPlayerData(reader, tree)
  reader:take(4)
  tree:add(g.position, reader:floats(3))
end

local function message(tvb, root)
  local reader, tree, summary = setmetatable({ tvb = tvb, at = 0 }, Reader), root:add(game, tvb()), "?"
  tree:add(g.size, tvb:len()):set_generated()
  local understood = pcall(function()
    local range, name = reader:hash()
    summary = name
    tree:add(g.rpc, range, name)
    local details = RPCS[name] and RPCS[name](reader, tree)
    if details then summary = name .. " (" .. details .. ")" end
  end)
  if not understood then tree:add_proto_expert_info(undecoded) end
  if reader:left() > 0 then tree:add(g.arguments, tvb(reader.at)) end
  tree:append_text(": " .. summary)
  return summary
end

-- Captures are taken at the sender, where each segment first appears in order. Wireshark revisits
-- packets in any order, so what the first pass learns of each segment is kept.
local function follow(way, place, range, ends)
  local state = streams[way] or { next = 0, parts = {} }
  streams[way] = state
  if place < state.next then return { resent = true } end
  if place > state.next then state.parts = nil end
  state.next = place + 1
  local alone = ends and state.parts and #state.parts == 0
  if state.parts and not alone then state.parts[#state.parts + 1] = range:bytes():tohex() end
  if not ends then return {} end
  local joined = not alone and state.parts and table.concat(state.parts)
  state.parts = {}
  return { alone = alone, joined = joined }
end

local function notes(tvb, pinfo, root)
  local tree = root:add(stream, tvb(), "zdolab names")
  for what, which, name in tvb(3):raw():gmatch("(%a+)\t([^\t\n]*)\t([^\n]*)\n") do
    if names[what] then names[what][which] = name end
    tree:add(s.note, what .. " " .. which .. " is " .. name)
  end
  pinfo.cols.info = "Names for this capture (not traffic)"
end

local function datagram(tvb, pinfo, root)
  local tree, info = root:add(stream, tvb()), {}
  local source, destination = tostring(pinfo.src), tostring(pinfo.dst)
  local from, to = names.peer[source] or source, names.peer[destination] or destination
  tree:add(s.from, from):set_generated()
  tree:add(s.to, to):set_generated()
  tree:add(s.peer, pinfo.src_port == 2456 and to or from):set_generated()
  local at = 3
  for _, field in ipairs({
    { s.kind, 1 }, { s.connection, 2 }, { s.number, 4 }, { s.sent, 8 }, { s.echo, 8 },
    { s.ack_number, 4 }, { s.ack_below, 4 },
  }) do
    tree:add_le(field[1], tvb(at, field[2]))
    at = at + field[2]
  end
  local below = tvb(at - 4, 4):le_uint()
  at = HEADER_BYTES
  for _ = 1, tvb(at - 1, 1):uint() do
    local first, last = below + tvb(at, 2):le_uint(), below + tvb(at + 2, 2):le_uint() - 1
    tree:add(s.ack_range, tvb(at, 4), string.format("segments %d to %d", first, last))
    at = at + 4
  end
  local way = table.concat({ source, destination, tvb(4, 2):le_uint() }, " ")
  while at < tvb:len() do
    local place, word = tvb(at, 4):le_uint(), tvb(at + 4, 2):le_uint()
    local size, key = word % 0x8000, pinfo.number .. " " .. at
    local data = tvb(at + 6, size)
    local seen = segments_seen[key] or follow(way, place, data, word >= 0x8000)
    segments_seen[key] = seen
    local item = tree:add(s.segment, tvb(at, 6 + size), place):append_text(string.format(", %d bytes", size))
    if seen.resent then
      item:add(s.resent, true):set_generated()
      info[#info + 1] = string.format("[segment %d resent]", place)
    elseif seen.alone and size > 0 then
      info[#info + 1] = message(data:tvb(), root)
    elseif seen.joined then
      info[#info + 1] = message(ByteArray.new(seen.joined):tvb("Reassembled message"), root)
    else
      info[#info + 1] = "[part of a message]"
    end
    at = at + 6 + size
  end
  local kind = tvb(3, 1):uint()
  pinfo.cols.info = from .. " > " .. to .. ": " .. (#info > 0 and listed(info) or kind == 0 and "ack" or KINDS[kind] or "?")
end

function stream.dissector(tvb, pinfo, root)
  local opening = tvb:len() > 3 and tvb(0, 3):bytes():tohex()
  if opening == "7A6E01" then
    notes(tvb, pinfo, root)
  elseif opening == "7A6C01" and tvb:len() >= HEADER_BYTES then
    datagram(tvb, pinfo, root)
  else
    return 0
  end
  pinfo.cols.protocol = "zdolab"
  return tvb:len()
end

DissectorTable.get("udp.port"):add(2456, stream)
