import { useEffect, useState } from 'react';
import { api } from '../../lib/api/browser.ts';

const list = new Intl.ListFormat('en-GB', { type: 'disjunction' });

/** What this server takes, which depends on its having ffmpeg. */
export function TakenFormats() {
  const [formats, setFormats] = useState(['MP3', 'M4A', 'WAV']);
  useEffect(() => {
    // The three that every server takes are then all that is promised.
    api.uploads.formats().then(setFormats, () => undefined);
  }, []);

  return <p className="facts">{list.format(formats)}, up to 2 GB</p>;
}
