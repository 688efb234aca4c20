# Copied beside the built programs, and installed, for `jevbridge verify` and `doctor --live`.
demo_site = []
foreach page : ['index.html', 'luggage.html', 'style.css', 'trains.js']
  demo_site += import('fs').copyfile(page, install: true, install_dir: data_dir / 'demo')
endforeach
