data = get_option('datadir')
install_data('completions/soaktop.bash', rename: 'soaktop', install_dir: data / 'bash-completion/completions')
install_data('completions/_soaktop', install_dir: data / 'zsh' / get_option('zsh_completions'))
install_data('completions/soaktop.fish', install_dir: data / 'fish/vendor_completions.d')

install_data('../README.md', install_dir: data / 'doc/soaktop')
install_subdir('../docs', install_dir: data / 'doc/soaktop')

subdir('fleet')
subdir('watch')
