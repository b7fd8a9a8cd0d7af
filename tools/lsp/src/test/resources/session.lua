-- What a user does in Neovim, for NeovimIT, which checks the lines that this prints.
local function say(line)
  io.stdout:write(line, '\n')
end

local function await(what, test)
  assert(vim.wait(60000, test, 20), 'no ' .. what)
end

local function ask(method)
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local position = vim.lsp.util.make_position_params(0, client.offset_encoding)
  local answer = client:request_sync(method, position, 60000, vim.api.nvim_get_current_buf())
  return assert(answer.result, vim.inspect(answer))
end

local function offered(label)
  return vim.iter(ask('textDocument/completion').items):find(function(item) return item.label == label end)
end

local function session()
  local status
  vim.lsp.config('*', { on_exit = function(code) status = code end })
  vim.o.virtualedit = 'onemore'
  vim.cmd.edit('models/totals.sql')
  await('error', function() return #vim.diagnostic.get(0) > 0 end)
  local found = vim.diagnostic.get(0)[1]
  say(found.code .. ' at ' .. vim.api.nvim_buf_get_text(0, 0, found.col, 0, found.end_col, {})[1])

  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  vim.api.nvim_win_set_cursor(0, { 1, found.end_col })
  vim.lsp.util.apply_text_edits({ offered('amount').textEdit }, vim.api.nvim_get_current_buf(), client.offset_encoding)
  say('completed ' .. vim.fn.getline(1))
  await('clearing', function() return #vim.diagnostic.get(0) == 0 end)
  say('errors ' .. #vim.diagnostic.get())

  vim.api.nvim_win_set_cursor(0, { 1, found.end_col })
  say('hover ' .. vim.split(ask('textDocument/hover').contents.value, '\n')[2])

  vim.api.nvim_win_set_cursor(0, { 2, 6 })
  vim.lsp.buf.definition()
  await('jump', function() return vim.fn.expand('%:t') == 'shop.yaml' and #vim.lsp.get_clients({ bufnr = 0 }) > 0 end)
  say(('jumped to shop.yaml:%d:%d'):format(unpack(vim.api.nvim_win_get_cursor(0))))

  vim.fn.append('$', '  - {name: orders, mo')
  vim.api.nvim_win_set_cursor(0, { 7, 21 })
  say('offered ' .. offered('mode').label)

  client:stop()
  await('exit', function() return status ~= nil end)
  say('exit ' .. status)
end

local ok, failure = pcall(session)
if not ok then
  say(failure)
end
vim.cmd('qall!')
