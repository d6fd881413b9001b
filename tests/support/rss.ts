const slug = (title: string) => title.toLowerCase().replace(/\W+/g, '-');

/** An item whose guid and audio address follow from its title. Null leaves a part out. */
export function item({
  title = 'Pilot',
  guid = slug(title),
  url = `https://audio.example.org/${slug(title)}.mp3`,
  length = 1000,
  date = 'Mon, 02 Mar 2026 10:00:00 GMT',
  tags = '',
} = {}) {
  return `<item><title>${title}</title>
    ${guid === null ? '' : `<guid isPermaLink="false">${guid}</guid>`}
    ${date === null ? '' : `<pubDate>${date}</pubDate>`}
    <enclosure url="${url}" length="${length}" type="audio/mpeg"/>${tags}</item>`;
}

export const rss = ({ title = 'Tide Tables', tags = '', items = [item()] } = {}) =>
  `<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:itunes="http://www.itunes.com/dtds/podcast-1.0.dtd"
  xmlns:podcast="https://podcastindex.org/namespace/1.0" xmlns:atom="http://www.w3.org/2005/Atom">
<channel><title>${title}</title>${tags}
${items.join('\n')}
</channel></rss>`;
