-- Types the plan of `editors.py` into a second Neovim, since a script has no main loop and so no Insert mode.
local t = require('support')

local plan = vim.json.decode(table.concat(vim.fn.readfile(arg[1])))
vim.fn.writefile(vim.split(plan.text, '\n'), 'long.mgn', 'b')

-- Everything that Neovim can ask for is switched on.
local SETUP = [[
  vim.opt.runtimepath:append(vim.env.MGN_PLUGIN)
  vim.cmd('runtime ftdetect/mgn.lua')
  vim.o.completeopt = 'menuone,noselect,popup'
  vim.diagnostic.config({ update_in_insert = true })
  vim.lsp.config('mgn', {
    cmd = vim.list_extend(..., { 'mgn', 'server' }),
    on_attach = function(client, buffer)
      vim.lsp.completion.enable(true, client.id, buffer, { autotrigger = true })
      vim.lsp.inlay_hint.enable(true, { bufnr = buffer })
      vim.wo.foldlevel, vim.wo.foldmethod, vim.wo.foldexpr = 99, 'expr', 'v:lua.vim.lsp.foldexpr()'
      vim.api.nvim_create_autocmd('TextChangedI', {
        buffer = buffer,
        callback = function()
          vim.lsp.codelens.refresh({ bufnr = buffer })
          vim.lsp.buf.signature_help({ silent = true, focusable = false })
        end,
      })
    end,
  })
  vim.lsp.enable('mgn')
  vim.cmd.edit('long.mgn')
]]

local editor = vim.fn.jobstart({ vim.v.progpath, '--clean', '--embed', '--headless', '-n' }, { rpc = true })

---@param code string
---@param ... any
---@return any
local function run(code, ...)
  return vim.rpcrequest(editor, 'nvim_exec_lua', code, { ... })
end

run(SETUP, plan.tap)
t.eventually(function()
  assert(run('return #(vim.lsp.semantic_tokens.get_at_pos(0, ..., 0) or {})', plan.line - 1) > 0, 'no colours')
end)
vim.rpcrequest(editor, 'nvim_input', plan.line .. 'G:MgnBoard<CR>A')
for _, stroke in ipairs(plan.keys) do
  vim.rpcrequest(editor, 'nvim_input', stroke.key == '\n' and '<CR>' or stroke.key)
  vim.wait(stroke.pause)
end
t.eventually(function()
  t.contains(run("return table.concat(vim.fn.getbufline('mgn://board', 1, '$'))"), 'Finisher')
end)
vim.rpcnotify(editor, 'nvim_command', 'qall!')
vim.fn.jobwait({ editor })
