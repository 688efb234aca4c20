"""Joins styles, markup and modules into one page that loads nothing else and runs nothing else.

Usage: page.py OUTPUT FILE...

Each module comes after those that it imports. An OUTPUT in .hpp is the page as a C++ constant.
"""

import base64
import hashlib
import re
import sys
from pathlib import Path

output, *files = map(Path, sys.argv[1:])


def joined(suffix: str) -> str:
    return "".join(file.read_text(encoding="utf-8") for file in files if file.suffix == suffix)


def allowed(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


style, script = joined(".css"), re.sub(r"^import [^;]*;", "", joined(".mjs"), flags=re.MULTILINE)
page = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; \
script-src {allowed(script)}; style-src {allowed(style)}; connect-src 'self'; \
form-action 'none'; base-uri 'none'">
<title>jevbridge {files[-1].stem}</title>
<link rel="icon" href="data:,">
<style>{style}</style>
{joined(".html")}<script type="module">{script}</script>
</html>
"""
if output.suffix == ".hpp":
    page = f'inline constexpr const char* reportTemplate = R"page({page})page";\n'
output.write_text(page, encoding="utf-8")
