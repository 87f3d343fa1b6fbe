local server = require('mgn.server')

local M = {}

---@param line integer counted from 0
local function jump(line)
  vim.cmd("normal! m'")
  vim.api.nvim_win_set_cursor(0, { line + 1, 0 })
  vim.cmd('normal! zv')
end

---@param count integer negative to go up
function M.by_keyframes(count)
  local head = server.ask('mgn/keyframe', { count = count })
  if head then
    jump(head.range.start.line)
  end
end

---@param wanted string `3` or `T3`; `0` is the pregame
function M.to_turn(wanted)
  local turns = server.ask('mgn/turns')
  if not turns then
    return
  end
  local number = tonumber(wanted:match('^[Tt]?(%d+)%s*$'))
  for _, turn in ipairs(turns) do
    if turn.number == number then
      return jump(turn.line)
    end
  end
  server.warn(('this game has no turn %s'):format(wanted))
end

return M
