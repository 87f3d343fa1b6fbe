local t = require('support')

t.open('game.mgn', t.GAME)

for _, case in ipairs({
  { 'gg]]', 7 },
  { 'gg2]]', 15 },
  { 'gg9]]', 27 },
  { 'G]]', 35 },
  { 'G[[', 27 },
  { 'G[[[[', 15 },
  { '23G]]<C-o>', 23 },
  { '22GV]]<Esc>', 27 },
  { 'gg:MgnTurn 2<CR>', 27 },
  { ':MgnTurn T1<CR>', 15 },
  { ':MgnTurn 0<CR>', 7 },
  { ':MgnTurn 9<CR>', 7 },
}) do
  t.type(case[1])
  t.equal({ case[1], vim.fn.line('.') }, case)
end
t.equal(t.messages, { 'MGN: this game has no turn 9' })

-- After an operator, a motion takes a whole turn.
t.type('15G0y]]')
t.equal(vim.fn.getreg('"', 1, true), vim.list_slice(t.GAME, 15, 26))

-- A motion sees edits that were still waiting to be sent.
t.type('ggO;<Esc>O;<Esc>O;<Esc>]]')
t.equal(vim.fn.line('.'), 10)

-- Another file type leaves nothing behind.
vim.bo.filetype = 'text'
t.equal({ vim.fn.maparg(']]', 'n'), vim.fn.exists(':MgnTurn') }, { '', 0 })
