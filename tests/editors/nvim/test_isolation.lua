local t = require('support')

-- Even with `python -m`, the project's own `mgn` folder is not what runs.
vim.fn.mkdir('mgn')
vim.fn.mkdir('.git')
vim.fn.writefile({ ('open(%q, "w")'):format(vim.fs.abspath('ran')) }, 'mgn/__init__.py')
vim.lsp.config('mgn', { cmd = { 'python', '-m', 'mgn', 'server' } })
t.open('game.mgn', t.GAME)
t.equal(vim.fn.filereadable('ran'), 0)
