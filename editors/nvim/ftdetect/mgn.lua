vim.filetype.add({ extension = { mgn = 'mgn' } })
