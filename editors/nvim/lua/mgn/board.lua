--- The text board, in a split that follows the cursor of whichever recording is current.
local server = require('mgn.server')

local M = {}

-- The server breaks the board's lines to fit this.
local WIDTH = 86
local namespace = vim.api.nvim_create_namespace('mgn.board')

---@type integer?
local board
--- Only the answer to the latest request is drawn.
local latest = 0

---@param buffer integer
---@param lines { text: string, changed: boolean, heading: boolean }[]
local function draw(buffer, lines)
  local texts = vim.tbl_map(function(line)
    return line.text
  end, lines)
  vim.bo[buffer].modifiable = true
  vim.api.nvim_buf_set_lines(buffer, 0, -1, true, texts)
  vim.bo[buffer].modifiable = false
  vim.api.nvim_buf_clear_namespace(buffer, namespace, 0, -1)
  for number, line in ipairs(lines) do
    local group = line.changed and 'MgnBoardChanged' or line.heading and 'MgnBoardHeading'
    if group then
      vim.api.nvim_buf_set_extmark(buffer, namespace, number - 1, 0, { end_col = #line.text, hl_group = group })
    end
  end
end

local function follow_cursor()
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.client(buffer)
  if not client then
    return
  end
  latest = latest + 1
  local request = latest
  client:request('mgn/boardText', vim.lsp.util.make_position_params(0, client.offset_encoding), function(_, result)
    if result and board and request == latest then
      draw(board, result.lines)
    end
  end, buffer)
end

---@param modifiers vim.api.keyset.parse_cmd.mods
local function open(modifiers)
  local buffer = vim.api.nvim_create_buf(false, true)
  local half = math.floor(vim.api.nvim_win_get_width(0) / 2)
  local is_beside = modifiers.vertical or (half >= WIDTH and not modifiers.horizontal)
  local split = is_beside and { split = 'right', width = math.min(WIDTH, half) } or { split = 'below' }
  local window = vim.api.nvim_open_win(buffer, false, split)
  local options = vim.wo[window][0]
  options.number, options.relativenumber, options.spell, options.list = false, false, false, false
  options.signcolumn, options.foldcolumn = 'no', '0'
  options.wrap, options.linebreak, options.breakindent = true, true, true
  options.breakindentopt = 'shift:2'
  vim.api.nvim_buf_set_name(buffer, 'mgn://board')
  vim.bo[buffer].bufhidden = 'wipe'
  vim.bo[buffer].modifiable = false
  vim.bo[buffer].undolevels = -1
  vim.bo[buffer].filetype = 'mgnboard'
  board = buffer

  local group = vim.api.nvim_create_augroup('mgn.board', {})
  local moves = { 'BufEnter', 'CursorMoved', 'CursorMovedI', 'TextChanged', 'TextChangedI' }
  vim.api.nvim_create_autocmd(moves, { group = group, callback = follow_cursor })
  vim.api.nvim_create_autocmd('LspAttach', { group = group, callback = vim.schedule_wrap(follow_cursor) })
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = buffer,
    callback = function()
      board = nil
      vim.api.nvim_del_augroup_by_id(group)
    end,
  })
  follow_cursor()
end

---@param modifiers vim.api.keyset.parse_cmd.mods
function M.toggle(modifiers)
  local is_shown_here = board and vim.fn.bufwinid(board) ~= -1
  if board then
    vim.api.nvim_buf_delete(board, {})
  end
  if not is_shown_here and server.require_client() then
    open(modifiers)
  end
end

return M
