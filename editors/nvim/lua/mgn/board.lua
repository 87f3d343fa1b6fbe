--- The text board, in a split that follows the cursor of whichever recording is current.
local server = require('mgn.server')

local M = {}

-- Beside the text, the board takes half of the window, within these bounds.
local LEAST_WIDTH, MOST_WIDTH = 55, 86
local namespace = vim.api.nvim_create_namespace('mgn.board')

---@type integer?
local board
--- Only the answer to the latest request is drawn.
local latest = 0
--- The place that the board shows, since a resize may come while another window is current.
---@type { buffer: integer, params: lsp.TextDocumentPositionParams }?
local followed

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

local function redraw()
  local window = board and vim.fn.win_findbuf(board)[1]
  local client = followed and server.client(followed.buffer)
  if not (window and followed and client) then
    return
  end
  local width = math.max(1, vim.api.nvim_win_get_width(window) - vim.fn.getwininfo(window)[1].textoff)
  latest = latest + 1
  local request = latest
  client:request('mgn/boardText', vim.tbl_extend('error', followed.params, { width = width }), function(_, result)
    if result and board and request == latest then
      draw(board, result.lines)
    end
  end, followed.buffer)
end

local function follow_cursor()
  local buffer = vim.api.nvim_get_current_buf()
  local client = server.client(buffer)
  if client then
    followed = { buffer = buffer, params = vim.lsp.util.make_position_params(0, client.offset_encoding) }
    redraw()
  end
end

---@param modifiers vim.api.keyset.parse_cmd.mods
local function open(modifiers)
  local buffer = vim.api.nvim_create_buf(false, true)
  local half = math.floor(vim.api.nvim_win_get_width(0) / 2)
  local is_beside = modifiers.vertical or (half >= LEAST_WIDTH and not modifiers.horizontal)
  local split = is_beside and { split = 'right', width = math.min(MOST_WIDTH, half) } or { split = 'below' }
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
  vim.api.nvim_create_autocmd('WinResized', { group = group, callback = redraw })
  vim.api.nvim_create_autocmd('LspAttach', { group = group, callback = vim.schedule_wrap(follow_cursor) })
  vim.api.nvim_create_autocmd('BufWipeout', {
    group = group,
    buffer = buffer,
    callback = function()
      board, followed = nil, nil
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
