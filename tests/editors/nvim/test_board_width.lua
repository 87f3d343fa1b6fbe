local t = require('support')

t.open('game.mgn', vim.fn.readfile(vim.fs.joinpath(vim.env.MGN_PLUGIN, '..', '..', 'tests', 'viewer', 'showcase.mgn')))
t.type('G')

---@param columns integer
---@param command string
---@return string
local function layout(columns, command)
  vim.cmd.only({ mods = { silent = true } })
  vim.o.columns = columns
  vim.cmd(command)
  return vim.fn.winlayout()[1]
end

---@param least integer
---@param most integer
local function longest_line_is(least, most)
  t.eventually(function()
    local text = t.text(vim.fn.bufnr('mgn://board'))
    local longest = vim.fn.max(vim.tbl_map(vim.fn.strdisplaywidth, vim.split(text, '\n')))
    assert(least <= longest and longest <= most and text:find('life 18'), text)
  end)
end

t.equal(layout(109, 'MgnBoard'), 'col')
t.equal(layout(110, 'horizontal MgnBoard'), 'col')
t.equal(layout(110, 'MgnBoard'), 'row')
longest_line_is(31, 55)

-- From inside the board, where no recording is current. A script has no main loop to tell of the resize.
vim.cmd('wincmd l | vertical resize 30')
vim.api.nvim_exec_autocmds('WinResized', {})
longest_line_is(20, 30)
vim.cmd('vertical resize 90')
vim.api.nvim_exec_autocmds('WinResized', {})
longest_line_is(56, 90)
t.equal(t.messages, {})
