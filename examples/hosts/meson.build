# Copied beside the built programs, and installed, for `jevbridge install`.
host_files = [import('fs').copyfile('SKILL.md', install: true, install_dir: data_dir / 'hosts')]
subdir('plugins')
