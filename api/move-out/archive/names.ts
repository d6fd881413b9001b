const MAX_NAME_BYTES = 90;
// What Windows refuses, and the marks that can make a name read backwards.
const UNSAFE = /[\s\p{Cc}\p{Bidi_Control}<>:"/\\|?*]+/gu;
const WINDOWS_DEVICE = /^(?=(con|prn|aux|nul|com\d|lpt\d) *(\.|$))/i;

/** A title as a file name that every common file system takes. */
export function safeName(title: string): string {
  const text = title
    .normalize()
    .replace(UNSAFE, ' ')
    .replace(/^[. ]+/, '');
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(MAX_NAME_BYTES));
  return (
    text
      .slice(0, read)
      .replace(/[. ]+$/, '')
      .replace(WINDOWS_DEVICE, '_') || 'Untitled'
  );
}

/** Numbers a name that was given out before, also in another case, as macOS and Windows need. */
export function createNamer() {
  const taken = new Set<string>();
  return function unique(stem: string, extension = '') {
    let name = stem + extension;
    for (let copy = 2; taken.has(name.toUpperCase()); copy += 1) {
      name = `${stem} (${copy})${extension}`;
    }
    taken.add(name.toUpperCase());
    return name;
  };
}
