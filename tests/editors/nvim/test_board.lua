local t = require('support')

t.open('game.mgn', t.GAME)
local recording = vim.api.nvim_get_current_buf()

--- A script has no main loop, which is what tells of moves and changes.
---@param keys string
---@param event string
local function act(keys, event)
  t.type(keys)
  vim.api.nvim_exec_autocmds(event, {})
end

---@param pattern string
local function board_shows(pattern)
  t.eventually(function()
    local text = t.text(vim.fn.bufnr('mgn://board'))
    assert(text:find(pattern), text)
  end)
end

t.type('24G:MgnBoard<CR>')
t.equal({ #vim.api.nvim_list_wins(), vim.api.nvim_get_current_buf() }, { 2, recording })
t.equal(vim.fn.winlayout()[1], 'col')
board_shows('Blue[^\n]*20')
local board = vim.fn.bufnr('mgn://board')
t.equal(vim.bo[board].modifiable, false)

act('j', 'CursorMoved')
board_shows('Blue[^\n]*18')
local changed = vim.iter(vim.api.nvim_buf_get_extmarks(board, -1, 0, -1, { details = true })):find(function(mark)
  return mark[4].hl_group == 'MgnBoardChanged'
end)
t.contains(vim.fn.getbufoneline(board, changed[2] + 1), '18')

act('0f2r5', 'TextChanged')
board_shows('Blue[^\n]*15')

-- It follows to another recording, whose names stay text.
t.open('other.mgn', vim.split((table.concat(t.GAME, '\n'):gsub('Blue', '%%{1+1}\27[31m')), '\n'))
act('G', 'CursorMoved')
board_shows('%%{1%+1}')
t.equal(t.text(board):find('\27'), nil)

vim.cmd.MgnBoard()
t.equal(#vim.api.nvim_list_wins(), 1)

-- Closed by hand, it opens again.
vim.cmd('MgnBoard | only | vertical MgnBoard')
board_shows('Red')
t.equal(vim.fn.winlayout()[1], 'row')
t.equal(t.messages, {})
