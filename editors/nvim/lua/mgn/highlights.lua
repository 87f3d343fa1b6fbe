local M = {}

-- The stock scheme leaves numbers, types and variables plain, which would be most of a recording.
-- Types that are not listed keep Neovim's own links.
local LINKS = {
  ['@lsp.type.type.mgn'] = 'Statement',
  ['@lsp.type.keyword.mgn'] = 'Special',
  ['@lsp.type.variable.mgn'] = 'Identifier',
  ['@lsp.type.property.mgn'] = '@markup.italic',
  ['@lsp.type.parameter.mgn'] = 'WarningMsg',
  ['@lsp.type.decorator.mgn'] = 'Tag',
  ['@lsp.type.namespace.mgn'] = 'Title',
  ['@lsp.type.operator.mgn'] = 'Comment',
  ['@lsp.type.macro.mgn'] = 'ErrorMsg',
  MgnBoardHeading = 'Title',
  MgnBoardChanged = 'Changed',
}

function M.link()
  for group, target in pairs(LINKS) do
    vim.api.nvim_set_hl(0, group, { link = target, default = true })
  end
end

return M
