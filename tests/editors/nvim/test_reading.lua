local t = require('support')

t.open('game.mgn', t.GAME)
t.equal({ vim.bo.filetype, vim.bo.commentstring }, { 'mgn', '; %s' })

-- Colours: in the stock scheme, light and dark, the parts of a line differ.
local function look(row, column)
  local token = assert(vim.lsp.semantic_tokens.get_at_pos(0, row, column)[1], 'no token')
  local own = vim.api.nvim_get_hl(0, { name = ('@lsp.type.%s.mgn'):format(token.type), link = false })
  return vim.inspect(next(own) and own or vim.api.nvim_get_hl(0, { name = '@lsp.type.' .. token.type, link = false }))
end
for _, background in ipairs({ 'light', 'dark' }) do
  vim.o.background = background
  vim.cmd.colorscheme('default')
  t.eventually(function()
    local looks = {}
    -- A time, a player, a verb, an id, a name, an attribute, a row's bar and a head.
    local places = { { 22, 0 }, { 22, 5 }, { 22, 8 }, { 22, 13 }, { 29, 21 }, { 29, 32 }, { 29, 0 }, { 26, 0 } }
    for _, at in ipairs(places) do
      looks[look(unpack(at))] = true
    end
    t.equal(vim.tbl_count(looks), #places)
  end)
end

-- A typed fault.
t.type('25GA = 17<Esc>')
t.eventually(function()
  t.equal(t.diagnostics(), { '25 life-mismatch', '32 keyframe-mismatch' })
end)
t.type('r8')
t.eventually(function()
  t.equal(t.diagnostics(), {})
end)

-- Hover.
t.type('22G$')
t.equal(vim.fn.expand('<cword>'), '#1')
t.type('K')
t.eventually(function()
  t.contains(t.text(vim.api.nvim_win_get_buf(vim.b.lsp_floating_preview)), '#1 "Mountain"')
end)

-- Go to Keyframe.
t.type('24G0')
vim.lsp.buf.definition()
t.eventually(function()
  t.equal(vim.fn.line('.'), 15)
end)

-- Card data, set as the manual says.
vim.fn.writefile({ 'id,name', '1,Mountain' }, 'cards.csv')
vim.lsp.get_clients()[1]:stop(true)
t.eventually(function()
  t.equal(#vim.lsp.get_clients(), 0)
end)
vim.lsp.config('mgn', { init_options = { cards = '~/cards.csv' } })
t.open('misspelt.mgn', vim.list_extend(vim.deepcopy(t.GAME), { 'P2 play #101 "Mountian"' }))
t.eventually(function()
  t.equal(t.diagnostics(), { '36 card-name' })
end)
