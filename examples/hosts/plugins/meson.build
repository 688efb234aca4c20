foreach file : ['amp.mjs', 'opencode.mjs', 'pi.mjs', 'server.mjs']
  host_files += import('fs').copyfile(file, install: true, install_dir: data_dir / 'hosts/plugins')
endforeach
