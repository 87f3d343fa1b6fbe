local M = {}

-- Chosen for the stock scheme, which has few colours and leaves types, variables and namespaces plain.
-- Types that are not listed keep Neovim's own links.
local LINKS = {
  ['@lsp.type.type.mgn'] = 'Statement',
  ['@lsp.type.keyword.mgn'] = 'Constant',
  ['@lsp.type.variable.mgn'] = 'Identifier',
  ['@lsp.type.property.mgn'] = '@markup.italic',
  ['@lsp.type.parameter.mgn'] = 'Special',
  ['@lsp.type.decorator.mgn'] = 'Tag',
  ['@lsp.type.namespace.mgn'] = 'WarningMsg',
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
