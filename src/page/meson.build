sources += files('html.c', 'markdown.c', 'markup.c', 'page.c', 'table.c', 'text.c')
