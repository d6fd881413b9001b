/** An icon's shapes without its own `svg` element and blank frame, and the class that paints them. */
export interface Drawing {
  className: string;
  shapes: string;
}

function prepare(file: string): Drawing {
  const shapes = file.replace(/<\/?svg[^>]*>|<path stroke="none"[^>]*>|\n\s*| (?=-)/g, '');
  if (file.includes('fill="currentColor"\n')) return { className: 'icon icon-filled', shapes };
  // Lines look the same as one path, which spares a page many elements.
  return { className: 'icon', shapes: shapes.replaceAll('" /><path d="M', 'M') };
}

export function iconSet<Name extends string>(files: Record<Name, string>) {
  const prepared: Partial<Record<Name, Drawing>> = {};
  return (name: Name) => (prepared[name] ??= prepare(files[name]));
}
