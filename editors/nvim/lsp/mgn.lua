---@type vim.lsp.Config
return {
  cmd = { 'mgn', 'server' },
  -- Not the project's folder, whose files could shadow a module or pick another Python.
  cmd_cwd = vim.env.VIMRUNTIME,
  filetypes = { 'mgn' },
  root_markers = { '.git' },
  -- An edit costs the server one turn, so only the bursts of a macro or `:global` need gathering.
  flags = { debounce_text_changes = 20 },
}
