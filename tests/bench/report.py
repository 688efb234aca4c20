"""The results as Markdown, JSON and a chart."""

import json
from dataclasses import asdict
from html import escape

WIDTH, LABELS, BARS, LINE = 760, 250, 440, 22


def heading(conditions):
    facts = "".join(f"- {name}: {text}\n" for name, text in conditions.items())
    return f"## Benchmarks\n\nCells are medians, with the least and the most.\n\n{facts}"


def chart(tables):
    """A group of bars for each table, as multiples of its first column."""
    shapes, y = [], 0
    for table in tables:
        ratios = {name: table.ratio(name)[0] for name in table.columns}
        ratios = {name: ratio for name, ratio in ratios.items() if ratio}
        if not table.is_charted or len(ratios) < 2:
            continue
        y += LINE + 10
        shapes.append(f'<text x="10" y="{y}" font-weight="bold">{escape(table.title)}</text>')
        for name, ratio in ratios.items():
            y += LINE
            width = BARS * ratio / max(ratios.values())
            paint = 'fill="#1f6feb"' if name.startswith("jevbridge") else 'fill="#9aa4af"'
            shapes += [
                f'<text x="{LABELS - 8}" y="{y}" text-anchor="end">{escape(name)}</text>',
                f'<rect x="{LABELS}" y="{y - 13}" width="{width:.0f}" height="16" {paint}/>',
                f'<text x="{LABELS + width + 6:.1f}" y="{y}">{ratio:.2f}×</text>',
            ]
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 2 * LINE}"'
            f' width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            f'<text x="10" y="{y + LINE + 8}" fill="#59636e">Shorter is better.</text></svg>\n',
        ]
    )


def write(folder, conditions, tables):
    folder.mkdir(parents=True, exist_ok=True)
    sections = [heading(conditions), *(table.markdown() for table in tables if table.rows)]
    (folder / "results.md").write_text("\n".join(sections))
    results = {"conditions": conditions, "tables": [asdict(table) for table in tables]}
    (folder / "results.json").write_text(json.dumps(results, indent=1) + "\n")
    (folder / "chart.svg").write_text(chart(tables))
