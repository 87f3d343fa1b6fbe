--- Commands that apply the server's code actions.
local server = require('mgn.server')

local M = {}

---@param actions lsp.CodeAction[]
---@param on_choice fun(action?: lsp.CodeAction)
local function choose(actions, on_choice)
  if #actions == 1 then
    return on_choice(actions[1])
  end
  local function title(action)
    return action.title
  end
  vim.ui.select(actions, { prompt = 'MGN', kind = 'mgn', format_item = title }, on_choice)
end

--- Waits for the edit, unlike `vim.lsp.buf.code_action`, so that a macro or mapping can go on from it.
---@param name string
---@param if_absent string
---@param on_applied? fun(first: lsp.TextEdit, window: integer)
local function apply(name, if_absent, on_applied)
  local client = server.require_client()
  if not client then
    return
  end
  local window, buffer, tick = vim.api.nvim_get_current_win(), vim.api.nvim_get_current_buf(), vim.b.changedtick
  local params = vim.lsp.util.make_range_params(0, client.offset_encoding) --[[@as lsp.CodeActionParams]]
  params.context = { diagnostics = {}, only = { 'refactor.mgn.' .. name } }
  local actions = server.request(client, 'textDocument/codeAction', params)
  if not actions then
    return
  elseif #actions == 0 then
    return server.warn(if_absent)
  end
  choose(actions, function(action)
    if action and vim.b[buffer].changedtick == tick then
      local edits = action.edit.changes[params.textDocument.uri]
      -- Applying sorts the edits in place.
      vim.lsp.util.apply_text_edits(vim.deepcopy(edits), buffer, client.offset_encoding)
      if on_applied then
        on_applied(edits[1], window)
      end
    end
  end)
end

--- Puts the cursor where the author goes on: at the end of the last new line.
---@param inserted lsp.TextEdit
---@param window integer
local function go_to_end_of(inserted, window)
  local count = #vim.split(inserted.newText:gsub('\n$', ''), '\n', {})
  vim.api.nvim_win_set_cursor(window, { inserted.range.start.line + count, vim.v.maxcol })
end

function M.start()
  apply('start', 'a game can start only in an empty file, after tags, or after a result', go_to_end_of)
end

function M.next_turn()
  apply('next-turn', 'no turn can begin here: put the cursor in a game that is not over', go_to_end_of)
end

function M.refresh()
  apply('refresh', 'no keyframe from here on can be refreshed')
end

return M
