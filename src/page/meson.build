sources += files('chart_options.c', 'html.c', 'markdown.c', 'markup.c', 'page.c', 'table.c', 'text.c')

assets = configuration_data()
foreach name, file : {'PAGE_STYLE': 'page.css', 'PAGE_SCRIPT': 'charts.js'}
  text = import('fs').read(file)
  assets.set(name, '"' + text.replace('\\', '\\\\').replace('"', '\\"').replace('\n', '\\n') + '"')
endforeach

# The page's content security policy lets this one script run, and knows it by its hash in base64.
to_base64 = 'import base64, sys; print(base64.b64encode(bytes.fromhex(sys.argv[1])).decode())'
hash = run_command(find_program('python3'), '-c', to_base64, import('fs').hash('charts.js', 'sha256'), check: true)
assets.set_quoted('PAGE_SCRIPT_HASH', hash.stdout().strip())
configure_file(output: 'assets.h', configuration: assets)
